/* The output of `audit`: a row per pattern and per schema at fault, a column per target, and
 * totals. */
#include <string.h>

#include "formats/audit.h"
#include "formats/formats.h"
#include "report/moves.h"
#include "report/terminal.h"

enum {
    GAP = 2,
    CELL_WIDTH = sizeof "(different)" - 1,
    LABEL_WIDTH = sizeof "broken-json" - 1 + GAP,
    CONTEXT_WIDTH = sizeof "CONTEXT" - 1 + GAP,
    LONGEST_ID = 40,
    LONGEST_PATTERN = 60,
    /* Rows wait to learn how wide their first column is, but not without limit. */
    MOST_WAITING_ROWS = 2000,
};

typedef struct {
    rx_text first, rest;
    size_t first_width;
} row;

typedef struct {
    rx_audit_totals totals;
    rx_buffer file_findings;
    bool has_note_cell, has_keyword_cell, has_example_cell, has_whole_row;
    /* The rows of one file, and the footnotes to them. */
    rx_arena file_arena;
    const char *file_name;
    RX_VECTOR(const rx_dialect *) file_targets;
    RX_VECTOR(row) rows;
    rx_buffer footnotes;
} table_state;

static const char *id_of(const rx_dialect *target) {
    return rx_dialect_describe(target)->id;
}

static size_t id_width(const rx_dialect *target) {
    return rx_shown_width(rx_text_of(id_of(target)));
}

/* With the gap after it. */
static size_t column_width(const rx_dialect *target) {
    return (id_width(target) > CELL_WIDTH ? id_width(target) : CELL_WIDTH) + GAP;
}

static void write_heading(rx_report *report, const table_state *state, size_t first_width) {
    rx_buffer *out = &report->out;
    rx_show_in_color(out, report->color, RX_INK_BOLD, state->file_name);
    rx_buffer_add_string(out, "\n  ");
    rx_pad(out, rx_show_string(out, "AT"), first_width);
    rx_pad(out, rx_show_string(out, "CONTEXT"), CONTEXT_WIDTH);
    for (size_t i = 0; i < state->file_targets.count; i++) {
        const rx_dialect *target = state->file_targets.items[i];
        rx_pad(out, rx_show_string(out, id_of(target)), column_width(target));
    }
    rx_buffer_add_string(out, "PATTERN\n");
}

static void write_rows(rx_report *report, table_state *state) {
    if (!state->file_targets.count) {
        return;
    }
    size_t width = sizeof "999:99" - 1;
    for (size_t i = 0; i < state->rows.count; i++) {
        width = state->rows.items[i].first_width > width ? state->rows.items[i].first_width : width;
    }
    write_heading(report, state, width + GAP);
    for (size_t i = 0; i < state->rows.count; i++) {
        const row *next = &state->rows.items[i];
        rx_buffer_add_string(&report->out, "  ");
        rx_buffer_add(&report->out, next->first);
        rx_pad(&report->out, next->first_width, width + GAP);
        rx_buffer_add(&report->out, next->rest);
    }
    rx_buffer_add(&report->out, rx_buffer_text(&state->footnotes));
    rx_buffer_add_byte(&report->out, '\n');
    rx_buffer_free(&state->footnotes);
    rx_arena_free(&state->file_arena);
    memset(&state->rows, 0, sizeof state->rows);
    memset(&state->file_targets, 0, sizeof state->file_targets);
}

static bool fails_example(rx_arena *arena, const rx_outcome *outcome, size_t column) {
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_finding finding = rx_outcome_finding(arena, outcome, i);
        if (finding.column == column && finding.example && finding.severity > RX_SEVERITY_NOTE) {
            return true;
        }
    }
    return false;
}

static const char *pattern_cell(table_state *state, rx_arena *arena, const rx_outcome *outcome,
                                size_t column) {
    const rx_result *result = &outcome->results[column];
    bool is_unread = result->is_ignored && result->verdict != RX_VERDICT_SAME;
    bool is_note = result->severity == RX_SEVERITY_NOTE;
    bool has_mark = !is_unread && fails_example(arena, outcome, column);
    state->has_note_cell |= is_note;
    state->has_keyword_cell |= is_unread;
    state->has_example_cell |= has_mark;
    return rx_format(arena, is_note ? "(%s)%s" : "%s%s",
                     is_unread ? rx_label_of(outcome, column)->short_name
                               : rx_verdict_name(result->verdict),
                     has_mark ? "!" : "");
}

static void start_footnote(table_state *state, char mark, const rx_outcome *outcome,
                           const rx_source_file *file, rx_span at) {
    rx_buffer_format(&state->footnotes, "  %c ", mark);
    rx_show_between(&state->footnotes, "",
                    rx_place_within(&state->file_arena, outcome->constraint->file, file, at.start),
                    ": ");
}

static void add_keyword_footnotes(table_state *state, rx_arena *arena, const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_finding finding = rx_outcome_finding(arena, outcome, i);
        if (finding.scope != RX_ABOUT_KEYWORD) {
            continue;
        }
        start_footnote(state, '*', outcome, finding.file, finding.place);
        rx_show_string(&state->footnotes, finding.message);
        if (finding.reason && *finding.reason) {
            rx_show_between(&state->footnotes, ": ", finding.reason, "");
        }
        rx_buffer_add_byte(&state->footnotes, '\n');
    }
}

static void add_example_footnotes(rx_report *report, rx_arena *arena, const rx_outcome *outcome) {
    table_state *state = report->state;
    rx_buffer *footnotes = &state->footnotes;
    rx_messages messages = rx_gather_messages(arena, outcome, report->show_notes, &(size_t){0});
    for (size_t i = 0; i < messages.list.count; i++) {
        const rx_message *message = &messages.list.items[i];
        const rx_finding *finding = message->findings.items[0];
        if (finding->example) {
            start_footnote(state, '!', outcome, finding->file, finding->place);
            rx_show_label(footnotes, report->color, finding->severity, finding->rule->name);
            rx_show_string(footnotes, rx_message_statements(arena, message).items[0].text);
            rx_buffer_add_string(footnotes, ": ");
            rx_show_witness(footnotes, rx_value_text(finding->example->written));
            rx_buffer_add_byte(footnotes, '\n');
        }
    }
}

static row start_row(rx_arena *arena, const rx_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    rx_text id = rx_row_name(constraint);
    uint32_t offset = outcome->entry ? rx_entry_offset(outcome->entry) : constraint->span.start;
    rx_buffer line = {0};
    row made = {.first_width =
                    rx_show_string(&line, rx_place_within(arena, constraint->file,
                                                          rx_outcome_file(outcome), offset))};
    made.first_width += rx_show_string(&line, id.length ? " " : "");
    made.first_width += rx_show_start(&line, id, LONGEST_ID);
    made.first = rx_buffer_finish(&line, arena);
    return made;
}

static row make_row(rx_report *report, rx_arena *scratch, const rx_outcome *outcome) {
    table_state *state = report->state;
    const rx_entry *entry = outcome->entry;
    row made = start_row(&state->file_arena, outcome);
    rx_buffer line = {0};
    rx_pad(&line, rx_show_string(&line, entry ? rx_context_name(entry->context) : "whole"),
           CONTEXT_WIDTH);
    for (size_t i = 0; i < outcome->result_count; i++) {
        size_t used = rx_show_in_color(
            &line, report->color, rx_ink_of(outcome->results[i].severity),
            entry ? pattern_cell(state, scratch, outcome, i) : rx_label_text(scratch, outcome, i));
        rx_pad(&line, used, column_width(outcome->results[i].target));
    }
    rx_text caption = entry ? entry->pattern : rx_text_of(rx_constraint_caption(scratch, outcome));
    rx_buffer_add_string(&line, entry && rx_entry_is_runtime(entry) ? "not analysable: " : "");
    rx_show_start(&line, caption.length ? caption : rx_text_of("<empty>"), LONGEST_PATTERN);
    rx_buffer_add_byte(&line, '\n');
    made.rest = rx_buffer_finish(&line, &state->file_arena);
    return made;
}

/* Starts a new table if the next row needs one. */
static void make_room(rx_report *report, const rx_outcome *outcome) {
    table_state *state = report->state;
    const char *name = rx_source_file_name(outcome->constraint->file);
    if (state->rows.count == MOST_WAITING_ROWS ||
        (state->file_targets.count && strcmp(name, state->file_name) != 0)) {
        write_rows(report, state);
    }
    if (!state->file_targets.count) {
        state->file_name = rx_text_copy(&state->file_arena, rx_text_of(name)).data;
        for (size_t i = 0; i < outcome->result_count; i++) {
            RX_PUSH(&state->file_arena, state->file_targets, outcome->results[i].target);
        }
    }
}

/* Returns whether there is any. */
static bool add_fallback_footnotes(rx_report *report, const rx_outcome *outcome) {
    table_state *state = report->state;
    bool falls_back = false;
    for (size_t i = 0; i < outcome->result_count; i++) {
        if (outcome->results[i].fallback_reason) {
            falls_back = true;
            make_room(report, outcome);
            start_footnote(state, '>', outcome, outcome->constraint->file,
                           outcome->constraint->span);
            rx_show_string(&state->footnotes,
                           rx_fallback_clause(&state->file_arena, &outcome->results[i]));
            rx_buffer_add_byte(&state->footnotes, '\n');
        }
    }
    return falls_back;
}

static void add_item(rx_report *report, const rx_report_item *item) {
    table_state *state = report->state;
    const rx_outcome *outcome = item->outcome;
    rx_totals_add(report, &state->totals, outcome);
    /* The footnote on a lone pattern goes with the row of its entry, which comes next. */
    bool falls_back = !outcome->entry && add_fallback_footnotes(report, outcome) &&
                      !outcome->constraint->is_lone_pattern;
    if (!falls_back && !rx_has_row(outcome)) {
        return;
    }
    rx_arena scratch = {0};
    make_room(report, outcome);
    RX_PUSH(&state->file_arena, state->rows, make_row(report, &scratch, outcome));
    state->has_whole_row |= !outcome->entry;
    if (outcome->entry) {
        add_keyword_footnotes(state, &scratch, outcome);
    }
    if (outcome->entry && (outcome->entry->accept || outcome->entry->reject)) {
        add_example_footnotes(report, &scratch, outcome);
    }
    rx_arena_free(&scratch);
}

static void add_finding(rx_report *report, const rx_finding *finding) {
    rx_buffer *out = &((table_state *)report->state)->file_findings;
    if (finding->severity > RX_SEVERITY_NOTE || report->show_notes) {
        rx_diagnostic diagnostic = rx_diagnose_finding(&report->arena, finding);
        rx_show_concisely(out, report->color, &diagnostic);
        if (finding->scope == RX_ABOUT_RUN) {
            rx_show_details(out, report->color, GAP, &diagnostic.details);
        }
    }
}

static void add_omission(rx_report *report, const rx_omission *omission) {
    rx_buffer *out = rx_spool_next(&report->omissions[omission->kind]);
    rx_buffer_add_string(out, "  ");
    rx_show_omission(out, report->color, omission);
}

static void start_line(rx_report *report, const char *label) {
    rx_buffer_format(&report->out, "  %-*s", LABEL_WIDTH, label);
}

static void write_totals_heading(rx_report *report, const char *label, size_t columns) {
    start_line(report, label);
    for (size_t i = 0; i < columns; i++) {
        const rx_dialect *target = report->targets.items[i];
        rx_pad(&report->out, id_width(target), column_width(target));
        rx_show_string(&report->out, id_of(target));
    }
    rx_buffer_add_byte(&report->out, '\n');
}

static void add_share(rx_report *report, size_t target, size_t part, size_t whole) {
    int width = (int)(column_width(report->targets.items[target]) - (sizeof " 100%" - 1));
    rx_buffer_format(&report->out, "%*zu %3zu%%", width, part, rx_percent(part, whole));
}

static void write_labels(rx_report *report, const char *heading, const rx_totals *totals,
                         size_t usual) {
    write_totals_heading(report, heading, totals->targets.count);
    RX_EACH_ROW(row, totals, usual) {
        const rx_label *label = &totals->labels[row];
        start_line(report, label->short_name ? label->short_name : label->name);
        for (size_t i = 0; i < totals->targets.count; i++) {
            add_share(report, i, totals->targets.items[i].labels[row],
                      totals->targets.items[i].count);
        }
        rx_buffer_add_byte(&report->out, '\n');
    }
}

static void write_severities(rx_report *report, const rx_totals *totals) {
    rx_buffer_add_string(&report->out, "  WORST FINDING\n");
    for (int severity = RX_SEVERITY_NOTE; severity <= RX_SEVERITY_ERROR; severity++) {
        start_line(report, rx_severity_name((rx_severity)severity));
        for (size_t i = 0; i < totals->targets.count; i++) {
            const rx_target_totals *target = &totals->targets.items[i];
            add_share(report, i, target->severities[severity], target->count);
        }
        rx_buffer_add_byte(&report->out, '\n');
    }
}

static void write_totals(rx_report *report, const rx_audit_totals *totals) {
    if (totals->patterns.labels) {
        write_labels(report, "VERDICT", &totals->patterns, RX_VERDICT_COUNT);
        write_severities(report, &totals->patterns);
        rx_buffer_add_byte(&report->out, '\n');
    }
    if (totals->constraints.labels) {
        write_labels(report, report->other_count ? "CONSTRAINTS" : "SCHEMAS", &totals->constraints,
                     RX_USUAL_CONSTRAINT_LABELS);
        rx_buffer_add_byte(&report->out, '\n');
    }
}

static void finish(rx_report *report) {
    table_state *state = report->state;
    rx_buffer *out = &report->out;
    write_rows(report, state);
    rx_buffer_add(out, rx_buffer_text(&state->file_findings));
    rx_buffer_add_string(out, state->file_findings.length ? "\n" : "");
    rx_buffer_free(&state->file_findings);
    rx_report_add_omissions(report);
    if (rx_report_is_empty(report)) {
        rx_report_add_nothing_found(report);
        return;
    }
    rx_report_add_moves(report);
    rx_buffer_add_string(out, "Totals for ");
    rx_report_add_scope(report);
    rx_add_unjudged_clauses(out, &report->unjudged);
    rx_buffer_add_byte(out, '\n');
    write_totals(report, &state->totals);
    if (state->has_whole_row) {
        rx_buffer_add_string(out, "A 'whole' row says if a target rejects a constraint, or how "
                                  "many keywords it ignores.\n");
    }
    if (state->has_note_cell) {
        rx_buffer_add_string(out, "( ) The difference is only a note; 'check --notes' shows it.\n");
    }
    if (state->has_keyword_cell) {
        rx_buffer_add_string(out, " *  The backend never reads the pattern.\n");
    }
    if (state->has_example_cell) {
        rx_buffer_add_string(out, " !  An accept or reject example is broken, or undecided.\n");
    }
    rx_buffer_add_string(out,
                         "'rxcompat check' gives the cause and a witness of each difference.\n");
    rx_report_add_error_count(report);
    rx_report_add_conclusions(report);
}

const rx_report_format rx_table_format = {
    .state_size = sizeof(table_state),
    .add_item = add_item,
    .add_omission = add_omission,
    .write_move = rx_show_move,
    .finish = finish,
    .add_finding = add_finding,
};
