/* The output of `audit`: a row per pattern and per schema at fault, a column per target, and
 * totals. */
#include <string.h>

#include "report/diagnostic.h"
#include "report/table_totals.h"
#include "report/terminal.h"

enum {
    GAP = RX_TABLE_GAP,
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
    rx_totals totals;
    rx_standing_totals standings;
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

static void write_heading(rx_report *report, const table_state *state, size_t first_width) {
    rx_buffer *out = &report->out;
    rx_set_ink(out, report->color, RX_INK_BOLD);
    rx_show_string(out, state->file_name);
    rx_set_ink(out, report->color, RX_INK_PLAIN);
    rx_buffer_add_string(out, "\n  ");
    rx_pad(out, rx_show_string(out, "AT"), first_width);
    rx_pad(out, rx_show_string(out, "CONTEXT"), CONTEXT_WIDTH);
    for (size_t i = 0; i < state->file_targets.count; i++) {
        const rx_dialect *target = state->file_targets.items[i];
        rx_pad(out, rx_show_string(out, id_of(target)), rx_table_column_width(target));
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

static bool fails_example(const rx_analysis *result) {
    for (size_t i = 0; i < result->findings.count; i++) {
        const rx_finding *finding = &result->findings.items[i];
        if (finding->example && finding->severity > RX_SEVERITY_NOTE) {
            return true;
        }
    }
    return false;
}

static void add_cell(rx_report *report, rx_buffer *line, const rx_outcome *outcome, size_t target) {
    table_state *state = report->state;
    const rx_analysis *result = &outcome->results[target];
    rx_rating rating = rx_rate(outcome, result);
    bool is_ignored = rating.grade == RX_GRADE_IGNORED;
    bool is_note = rating.severity == RX_SEVERITY_NOTE;
    state->has_note_cell = state->has_note_cell || is_note;
    state->has_keyword_cell = state->has_keyword_cell || is_ignored;

    rx_set_ink(line, report->color, rx_ink_of(rating.severity));
    size_t start = line->length;
    rx_buffer_format(line, is_note ? "(%s)" : "%s",
                     is_ignored ? RX_IGNORED_CELL : rx_verdict_name(result->verdict));
    if (!is_ignored && fails_example(result)) {
        state->has_example_cell = true;
        rx_buffer_add_byte(line, '!');
    }
    size_t used = line->length - start;
    rx_set_ink(line, report->color, RX_INK_PLAIN);
    rx_pad(line, used, rx_table_column_width(outcome->targets[target]));
}

static void add_footnotes(table_state *state, const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        const rx_keyword_finding *found = &outcome->keyword_findings.items[i];
        rx_position position = rx_source_file_position(outcome->entry->file, found->span.start);
        rx_buffer_format(&state->footnotes, "  * %zu:%zu: ", position.line, position.column);
        rx_show_string(&state->footnotes, found->finding.message);
        if (found->finding.reason && *found->finding.reason) {
            rx_buffer_add_string(&state->footnotes, ": ");
            rx_show_string(&state->footnotes, found->finding.reason);
        }
        rx_buffer_add_byte(&state->footnotes, '\n');
    }
}

static void add_example_footnotes(rx_report *report, const rx_outcome *outcome) {
    rx_buffer *footnotes = &((table_state *)report->state)->footnotes;
    rx_arena scratch = {0};
    rx_messages messages = rx_gather_messages(&scratch, report, outcome);
    for (size_t i = 0; i < messages.list.count; i++) {
        const rx_message *message = &messages.list.items[i];
        const rx_finding *finding = message->hits.items[0].finding;
        if (finding->example) {
            rx_position at = rx_source_file_position(outcome->entry->file, message->span.start);
            rx_buffer_format(footnotes, "  ! %zu:%zu: ", at.line, at.column);
            rx_show_label(footnotes, report->color, finding->severity, finding->rule->name);
            rx_show_string(footnotes, rx_message_statements(&scratch, message).items[0].text);
            rx_buffer_add_string(footnotes, ": ");
            rx_show_witness(footnotes, rx_value_text(finding->example->written));
            rx_buffer_add_byte(footnotes, '\n');
        }
    }
    rx_arena_free(&scratch);
}

static row start_row(rx_arena *arena, rx_position position, rx_text id) {
    rx_buffer line = {0};
    rx_buffer_format(&line, "%zu:%zu%s", position.line, position.column, id.length ? " " : "");
    row made = {.first_width = line.length};
    made.first_width += rx_show_start(&line, id, LONGEST_ID);
    made.first = rx_buffer_finish(&line, arena);
    return made;
}

static row make_row(rx_report *report, rx_arena *arena, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    row made = start_row(arena, rx_entry_position(entry, 0), entry->id);
    rx_buffer line = {0};
    rx_pad(&line, rx_show_string(&line, rx_context_name(entry->context)), CONTEXT_WIDTH);
    for (size_t i = 0; i < outcome->target_count; i++) {
        add_cell(report, &line, outcome, i);
    }
    rx_buffer_add_string(&line, rx_entry_is_runtime(entry) ? "not analysable: " : "");
    rx_show_start(&line, entry->pattern.length ? entry->pattern : rx_text_of("<empty>"),
                  LONGEST_PATTERN);
    rx_buffer_add_byte(&line, '\n');
    made.rest = rx_buffer_finish(&line, arena);
    return made;
}

/* Starts a new table if the next row needs one. */
static void make_room(rx_report *report, const rx_source_file *file,
                      const rx_dialect *const *targets, size_t count) {
    table_state *state = report->state;
    const char *name = rx_source_file_name(file);
    if (state->rows.count == MOST_WAITING_ROWS ||
        (state->file_targets.count && strcmp(name, state->file_name) != 0)) {
        write_rows(report, state);
    }
    if (!state->file_targets.count) {
        state->file_name = rx_text_copy(&state->file_arena, rx_text_of(name)).data;
        for (size_t i = 0; i < count; i++) {
            RX_PUSH(&state->file_arena, state->file_targets, targets[i]);
        }
    }
}

static void add_outcome(rx_report *report, const rx_outcome *outcome) {
    table_state *state = report->state;
    rx_totals_add(report, &state->totals, outcome);
    make_room(report, outcome->entry->file, outcome->targets, outcome->target_count);
    RX_PUSH(&state->file_arena, state->rows, make_row(report, &state->file_arena, outcome));
    add_footnotes(state, outcome);
    if (outcome->entry->accept || outcome->entry->reject) {
        add_example_footnotes(report, outcome);
    }
}

static row make_constraint_row(rx_report *report, rx_arena *arena,
                               const rx_constraint_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    row made = start_row(arena, rx_constraint_position(constraint), constraint->id);
    rx_buffer line = {0};
    rx_pad(&line, rx_show_string(&line, "whole"), CONTEXT_WIDTH);
    for (size_t i = 0; i < outcome->target_count; i++) {
        rx_standing standing = rx_standing_of(outcome, i);
        rx_set_ink(&line, report->color, rx_ink_of(standing.severity));
        size_t used = rx_show_string(&line, rx_standing_text(arena, standing));
        rx_set_ink(&line, report->color, RX_INK_PLAIN);
        rx_pad(&line, used, rx_table_column_width(outcome->targets[i]));
    }
    rx_show_start(&line, rx_text_of(rx_constraint_caption(arena, outcome)), LONGEST_PATTERN);
    rx_buffer_add_byte(&line, '\n');
    made.rest = rx_buffer_finish(&line, arena);
    return made;
}

static bool falls_back(const rx_constraint_outcome *outcome) {
    for (size_t i = 0; i < outcome->target_count; i++) {
        if (outcome->routes[i].fallback_reason) {
            return true;
        }
    }
    return false;
}

static void add_fallback_footnotes(table_state *state, const rx_constraint_outcome *outcome) {
    rx_position at = rx_constraint_position(outcome->constraint);
    for (size_t i = 0; i < outcome->target_count; i++) {
        const rx_route *route = &outcome->routes[i];
        if (route->fallback_reason) {
            rx_buffer_format(&state->footnotes, "  > %zu:%zu: ", at.line, at.column);
            rx_show_string(&state->footnotes,
                           rx_fallback_clause(&state->file_arena, outcome->targets[i], route));
            rx_buffer_add_byte(&state->footnotes, '\n');
        }
    }
}

static void add_constraint(rx_report *report, const rx_constraint_outcome *outcome) {
    table_state *state = report->state;
    rx_standing_totals_add(report, &state->standings, outcome);
    /* The footnote on a lone pattern goes with the row of its entry, which comes next. */
    bool has_row = rx_has_standing_to_show(outcome) ||
                   (falls_back(outcome) && !outcome->constraint->is_lone_pattern);
    if (has_row || falls_back(outcome)) {
        make_room(report, outcome->constraint->file, outcome->targets, outcome->target_count);
        add_fallback_footnotes(state, outcome);
    }
    if (has_row) {
        state->has_whole_row = true;
        RX_PUSH(&state->file_arena, state->rows,
                make_constraint_row(report, &state->file_arena, outcome));
    }
}

static void add_file_finding(rx_report *report, const rx_file_finding *found) {
    rx_buffer *out = &((table_state *)report->state)->file_findings;
    if (found->finding.severity > RX_SEVERITY_NOTE || report->show_notes) {
        rx_diagnostic diagnostic = rx_diagnostic_file_finding(&report->arena, found);
        rx_show_concisely(out, report->color, &diagnostic);
        if (found->order) {
            rx_show_details(out, report->color, GAP, &diagnostic.details);
        }
    }
}

static void finish(rx_report *report) {
    table_state *state = report->state;
    rx_buffer *out = &report->out;
    write_rows(report, state);
    rx_buffer_add(out, rx_buffer_text(&state->file_findings));
    rx_buffer_add_string(out, state->file_findings.length ? "\n" : "");
    rx_buffer_free(&state->file_findings);
    if (rx_report_is_empty(report)) {
        rx_report_add_nothing_found(report);
        return;
    }
    rx_buffer_add_string(out, "Totals for ");
    rx_report_add_scope(report);
    rx_add_unjudged_clauses(out, &report->unjudged);
    rx_buffer_add_byte(out, '\n');
    rx_write_pattern_totals(report, &state->totals);
    rx_write_standing_totals(report, &state->standings);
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
    .add_outcome = add_outcome,
    .finish = finish,
    .add_file_finding = add_file_finding,
    .add_constraint = add_constraint,
};
