#include "report/check_output.h"

#include <string.h>

#include "report/fold.h"
#include "report/terminal.h"

static bool is_new(rx_check_output *state, const rx_outcome *outcome, const rx_message *message) {
    const rx_entry *entry = outcome->entry;
    if (!entry->may_repeat) {
        return true;
    }
    const char *name = rx_source_file_name(entry->file);
    if (!state->file_name || strcmp(state->file_name, name) != 0) {
        rx_arena_free(&state->file_arena);
        state->said = (rx_text_map){0};
        state->file_name = rx_text_copy(&state->file_arena, rx_text_of(name)).data;
    }
    const rx_finding *finding = message->hits.items[0].finding;
    /* Several patterns may share one list of examples. */
    size_t pattern = finding->example ? rx_value_offset(entry->written) : 0;
    uintptr_t key[] = {(uintptr_t)finding->rule, (uintptr_t)outcome->source,
                       message->span.start,      message->span.end,
                       entry->context,           pattern};
    return rx_text_map_put(&state->file_arena, &state->said, RX_BYTES_OF(key), NULL);
}

static void count_remedy(rx_check_output *state, const rx_remedy *remedy) {
    if (remedy && rx_remedy_is_usable(remedy) && !remedy->is_repeat) {
        state->narrowable += remedy->needs_narrow;
        state->fixable += !remedy->needs_narrow;
    }
}

void rx_diagnose(rx_report *report, const rx_outcome *outcome) {
    rx_check_output *state = report->state;
    rx_arena scratch = {0};
    rx_messages messages = rx_gather_messages(&scratch, report, outcome);
    state->hidden_notes += messages.hidden_notes;
    state->suppressed += messages.has_suppressed && !outcome->held;
    count_remedy(state, outcome->remedy);
    RX_VECTOR(rx_diagnostic) diagnostics = {0};
    for (size_t i = 0; i < messages.list.count; i++) {
        const rx_message *message = &messages.list.items[i];
        if (is_new(state, outcome, message)) {
            RX_PUSH(&scratch, diagnostics, rx_diagnostic_message(&scratch, outcome, message));
        }
    }
    for (size_t i = 0; i < diagnostics.count; i++) {
        rx_diagnostic *diagnostic = &diagnostics.items[i];
        diagnostic->remedy = outcome->remedy;
        if (outcome->remedy && i + 1 == diagnostics.count) {
            rx_add_remedy_details(&scratch, &diagnostic->details, outcome->remedy);
        }
        state->shown[diagnostic->severity]++;
        report->format->write_diagnostic(report, &scratch, diagnostic);
    }
    rx_arena_free(&scratch);
}

void rx_diagnose_constraint(rx_report *report, const rx_constraint_outcome *outcome) {
    bool folds = report->format->folds;
    rx_check_output *state = report->state;
    rx_arena scratch = {0};
    bool has_suppressed = false;
    for (size_t next = 0; next < outcome->findings.count;) {
        rx_messages messages = rx_gather_constraint_messages(&scratch, report, outcome, &next);
        state->hidden_notes += messages.hidden_notes;
        has_suppressed |= messages.has_suppressed;
        for (size_t i = 0; i < messages.list.count; i++) {
            const rx_message *message = &messages.list.items[i];
            state->shown[message->hits.items[0].finding->severity]++;
            if (!folds) {
                rx_diagnostic diagnostic =
                    rx_diagnostic_constraint_message(&scratch, outcome, message);
                report->format->write_diagnostic(report, &scratch, &diagnostic);
            }
        }
        rx_report_flush(report);
        rx_arena_free(&scratch);
    }
    state->suppressed_constraints += has_suppressed && !outcome->held;
    rx_diagnostics diagnostics =
        folds ? rx_fold_constraint(&scratch, report, outcome, &(size_t){0}) : (rx_diagnostics){0};
    for (size_t i = 0; i < diagnostics.count; i++) {
        report->format->write_diagnostic(report, &scratch, &diagnostics.items[i]);
    }
    rx_arena_free(&scratch);
}

void rx_diagnose_file(rx_report *report, const rx_file_finding *found) {
    rx_check_output *state = report->state;
    if (found->finding.severity <= RX_SEVERITY_NOTE && !report->show_notes) {
        state->hidden_notes++;
        return;
    }
    state->shown[found->finding.severity]++;
    rx_arena scratch = {0};
    rx_diagnostic diagnostic = rx_diagnostic_file_finding(&scratch, found);
    report->format->write_diagnostic(report, &scratch, &diagnostic);
    rx_arena_free(&scratch);
}

static void write_suppressed(rx_buffer *out, size_t count, const char *noun) {
    if (count) {
        rx_buffer_add_string(out, "; findings on ");
        rx_add_count(out, count, noun);
        rx_buffer_add_string(out, " suppressed");
    }
}

static void write_counts(rx_report *report, const rx_check_output *state) {
    bool any = false;
    for (rx_severity level = RX_SEVERITY_ERROR; level > RX_SEVERITY_NONE; level--) {
        if (state->shown[level]) {
            rx_buffer_add_string(&report->out, any ? ", " : "");
            rx_set_ink(&report->out, report->color, rx_ink_of(level));
            rx_add_count(&report->out, state->shown[level], rx_severity_name(level));
            rx_set_ink(&report->out, report->color, RX_INK_PLAIN);
            any = true;
        }
    }
    if (!any && report->held_count) {
        rx_buffer_add_string(&report->out, "nothing new");
    } else if (!any) {
        rx_buffer_add_string(&report->out, state->hidden_notes || state->suppressed ||
                                                   state->suppressed_constraints ||
                                                   rx_unjudged_any(&report->unjudged) ||
                                                   report->error_count
                                               ? "no errors or warnings"
                                               : "no differences");
    }
    if (state->hidden_notes) {
        rx_buffer_add_string(&report->out, "; ");
        rx_add_count(&report->out, state->hidden_notes, "note");
        rx_buffer_add_string(&report->out, " hidden (see --notes)");
    }
    write_suppressed(&report->out, state->suppressed, "pattern");
    write_suppressed(&report->out, state->suppressed_constraints, "constraint");
    if (report->held_count) {
        rx_buffer_add_string(&report->out, "; the lock holds ");
        rx_add_count(&report->out, report->held_count, "finding");
        rx_buffer_add_string(&report->out, " (see --no-lock)");
    }
}

static void write_fix_counts(rx_buffer *out, const rx_check_output *state) {
    if (!state->fixable && !state->narrowable) {
        return;
    }
    rx_buffer_format(out, "'rxcompat fix%s' would mend ", state->fixable ? "" : " --narrow");
    rx_add_count(out, state->fixable ? state->fixable : state->narrowable, "pattern");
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
    rx_buffer_add_string(out, "Checked ");
    rx_report_add_judged_scope(report);
    rx_buffer_add_string(out, " against ");
    rx_show_string(out, rx_list_titles(&report->arena, report->targets, report->target_count));
    rx_buffer_add_string(out, ": ");
    write_counts(report, state);
    rx_add_unjudged_clauses(out, &report->unjudged);
    rx_buffer_add_string(out, ".\n");
    rx_report_add_conclusions(report);
    write_fix_counts(out, state);
    rx_report_add_error_count(report);
}
