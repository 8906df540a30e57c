#include "report/check_output.h"

#include <string.h>

#include "report/fold.h"
#include "report/moves.h"
#include "report/terminal.h"

static bool is_new(rx_check_output *state, const rx_outcome *outcome, const rx_message *message) {
    const rx_entry *entry = outcome->entry;
    if (!entry || !entry->may_repeat || outcome->constraint->made) {
        return true;
    }
    const char *name = rx_source_file_name(entry->file);
    if (!state->file_name || strcmp(state->file_name, name) != 0) {
        rx_arena_free(&state->file_arena);
        state->said = (rx_text_map){0};
        state->file_name = rx_text_copy(&state->file_arena, rx_text_of(name)).data;
    }
    const rx_finding *finding = message->findings.items[0];
    /* Several patterns may share one list of examples. */
    size_t pattern = finding->example ? rx_value_offset(entry->written) : 0;
    uintptr_t key[] = {(uintptr_t)finding->rule, (uintptr_t)outcome->source,
                       finding->place.start,     finding->place.end,
                       entry->context,           pattern};
    return rx_text_map_put(&state->file_arena, &state->said, RX_BYTES_OF(key), NULL);
}

static void count_remedy(rx_check_output *state, const rx_remedy *remedy) {
    if (remedy && rx_remedy_is_usable(remedy) && !remedy->is_repeat) {
        state->narrowable += remedy->needs_narrow;
        state->fixable += !remedy->needs_narrow;
    }
}

/* The last of a pattern's diagnostics has its remedy. */
static void write_messages(rx_report *report, rx_arena *scratch, const rx_report_item *item,
                           const rx_messages *messages) {
    rx_check_output *state = report->state;
    RX_VECTOR(rx_diagnostic) diagnostics = {0};
    for (size_t i = 0; i < messages->list.count; i++) {
        const rx_message *message = &messages->list.items[i];
        if (!is_new(state, item->outcome, message)) {
            continue;
        }
        state->shown[message->findings.items[0]->severity]++;
        RX_PUSH(scratch, diagnostics, rx_diagnose_message(scratch, item->outcome, message));
    }
    for (size_t i = 0; i < diagnostics.count; i++) {
        rx_diagnostic *diagnostic = &diagnostics.items[i];
        diagnostic->remedy = item->remedy;
        if (item->remedy && i + 1 == diagnostics.count) {
            rx_add_remedy_details(scratch, &diagnostic->details, item->remedy);
        }
        report->format->write_diagnostic(report, diagnostic);
    }
}

static void count_suppressed(rx_check_output *state, const rx_outcome *outcome) {
    bool has_any = false;
    for (size_t i = 0; i < outcome->findings.count; i++) {
        has_any |= outcome->findings.items[i].suppression && !outcome->findings.items[i].is_repeat;
    }
    if (has_any && !rx_count_suppressed(outcome, RX_SUPPRESSED_BY_LOCK)) {
        ++*(outcome->entry ? &state->suppressed : &state->suppressed_constraints);
    }
}

static void write_folded(rx_report *report, const rx_outcome *outcome) {
    rx_check_output *state = report->state;
    rx_arena arena = {0};
    rx_folds folds = rx_fold_messages(&arena, outcome, report->show_notes);
    state->hidden_notes += folds.hidden_notes;
    for (rx_severity level = RX_SEVERITY_NOTE; level <= RX_SEVERITY_ERROR; level++) {
        state->shown[level] += folds.by_severity[level];
    }
    for (const rx_fold *fold = folds.first; fold; fold = fold->next) {
        rx_arena scratch = {0};
        rx_diagnostic diagnostic = rx_diagnose_fold(&scratch, &folds, fold);
        report->format->write_diagnostic(report, &diagnostic);
        rx_report_flush(report);
        rx_arena_free(&scratch);
    }
    rx_arena_free(&arena);
}

void rx_check_output_add_item(rx_report *report, const rx_report_item *item) {
    const rx_outcome *outcome = item->outcome;
    rx_check_output *state = report->state;
    count_suppressed(state, outcome);
    count_remedy(state, item->remedy);
    if (report->format->folds && !outcome->entry) {
        write_folded(report, outcome);
        return;
    }
    for (size_t next = 0; next < outcome->findings.count;) {
        rx_arena scratch = {0};
        rx_messages messages = rx_gather_messages(&scratch, outcome, report->show_notes, &next);
        state->hidden_notes += messages.hidden_notes;
        write_messages(report, &scratch, item, &messages);
        rx_report_flush(report);
        rx_arena_free(&scratch);
    }
}

void rx_check_output_add_finding(rx_report *report, const rx_finding *finding) {
    rx_check_output *state = report->state;
    if (finding->severity <= RX_SEVERITY_NOTE && !report->show_notes) {
        state->hidden_notes++;
        return;
    }
    state->shown[finding->severity]++;
    rx_arena scratch = {0};
    rx_diagnostic diagnostic = rx_diagnose_finding(&scratch, finding);
    report->format->write_diagnostic(report, &diagnostic);
    rx_arena_free(&scratch);
}

static void write_counts(rx_report *report, const rx_check_output *state) {
    rx_buffer *out = &report->out;
    bool any = false;
    for (rx_severity level = RX_SEVERITY_ERROR; level > RX_SEVERITY_NONE; level--) {
        if (state->shown[level]) {
            rx_buffer_add_string(out, any ? ", " : "");
            rx_set_ink(out, report->color, rx_ink_of(level));
            rx_add_count(out, "", state->shown[level], rx_severity_name(level), "");
            rx_set_ink(out, report->color, RX_INK_PLAIN);
            any = true;
        }
    }
    if (!any && report->held_count) {
        rx_buffer_add_string(out, "nothing new");
    } else if (!any) {
        rx_buffer_add_string(out, state->hidden_notes || state->suppressed ||
                                          state->suppressed_constraints ||
                                          rx_unjudged_any(&report->unjudged) ||
                                          report->error_count || !rx_nothing_moves(report)
                                      ? "no errors or warnings"
                                      : "no differences");
    }
    rx_add_count_if_any(out, "; ", state->hidden_notes, "note", " hidden (see --notes)");
    rx_add_count_if_any(out, "; findings on ", state->suppressed, "pattern", " suppressed");
    rx_add_count_if_any(out, "; findings on ", state->suppressed_constraints, "constraint",
                        " suppressed");
    rx_add_count_if_any(out, "; the lock holds ", report->held_count, "finding",
                        " (see --no-lock)");
}

static void write_fix_counts(rx_buffer *out, const rx_check_output *state) {
    if (!state->fixable && !state->narrowable) {
        return;
    }
    rx_buffer_format(out, "'rxcompat fix%s' would mend ", state->fixable ? "" : " --narrow");
    rx_add_count(out, "", state->fixable ? state->fixable : state->narrowable, "pattern", "");
    if (state->fixable && state->narrowable) {
        rx_buffer_format(out, ", and 'rxcompat fix --narrow' %zu more", state->narrowable);
    }
    rx_buffer_add_string(out, ".\n");
}

void rx_check_output_free(rx_report *report) {
    rx_arena_free(&((rx_check_output *)report->state)->file_arena);
}

void rx_check_output_finish(rx_report *report) {
    rx_check_output *state = report->state;
    rx_buffer *out = &report->out;
    rx_check_output_free(report);
    if (rx_report_is_empty(report)) {
        rx_report_add_nothing_found(report);
        return;
    }
    rx_report_add_moves(report);
    rx_buffer_add_string(out, "Checked ");
    rx_report_add_judged_scope(report);
    rx_show_between(out, " against ",
                    rx_list_titles(&report->arena, report->targets.items, report->targets.count),
                    ": ");
    write_counts(report, state);
    rx_add_unjudged_clauses(out, &report->unjudged);
    rx_buffer_add_string(out, ".\n");
    rx_report_add_conclusions(report);
    write_fix_counts(out, state);
    rx_report_add_error_count(report);
}
