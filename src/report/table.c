/* The output of `audit`: a row per pattern, a column per target, and totals. */
#include <string.h>

#include "report/message.h"
#include "report/terminal.h"

#define IGNORED "ignored*"

enum {
    GAP = 2,
    CONTEXT_WIDTH = sizeof "CONTEXT" - 1 + GAP,
    CELL_WIDTH = sizeof "(different)" - 1,
    TOTAL_LABEL_WIDTH = sizeof "broken-json" - 1 + GAP,
    LONGEST_ID = 40,
    LONGEST_PATTERN = 60,
    /* Rows wait to learn how wide their first column is, but not without limit. */
    MOST_WAITING_ROWS = 2000,
};

typedef struct {
    size_t verdicts[RX_VERDICT_COUNT];
    size_t ignored; /* counted under no verdict */
    size_t severities[RX_SEVERITY_ERROR + 1];
} totals;

typedef struct {
    rx_text first, rest;
    size_t first_width;
} row;

typedef struct {
    totals *per_target;
    bool has_note_cell, has_keyword_cell, has_example_cell;
    /* The rows of one file, and the footnotes to them. */
    rx_arena file_arena;
    const char *file_name;
    RX_VECTOR(row) rows;
    rx_buffer footnotes;
} table_state;

static const char *id_of(const rx_report *report, size_t target) {
    return rx_dialect_describe(report->targets[target])->id;
}

static size_t column_width(const rx_report *report, size_t target) {
    size_t width = rx_shown_width(rx_text_of(id_of(report, target)));
    return (width > CELL_WIDTH ? width : CELL_WIDTH) + GAP;
}

static void write_heading(rx_report *report, const char *file_name, size_t first_width) {
    rx_buffer *out = &report->out;
    rx_set_ink(out, report->color, RX_INK_BOLD);
    rx_show_string(out, file_name);
    rx_set_ink(out, report->color, RX_INK_PLAIN);
    rx_buffer_add_string(out, "\n  ");
    rx_pad(out, rx_show_string(out, "AT"), first_width);
    rx_pad(out, rx_show_string(out, "CONTEXT"), CONTEXT_WIDTH);
    for (size_t i = 0; i < report->target_count; i++) {
        rx_pad(out, rx_show_string(out, id_of(report, i)), column_width(report, i));
    }
    rx_buffer_add_string(out, "PATTERN\n");
}

static void write_rows(rx_report *report, table_state *state) {
    if (!state->rows.count) {
        return;
    }
    size_t width = sizeof "999:99" - 1;
    for (size_t i = 0; i < state->rows.count; i++) {
        width = state->rows.items[i].first_width > width ? state->rows.items[i].first_width : width;
    }
    write_heading(report, state->file_name, width + GAP);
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
}

static rx_severity keyword_severity(const rx_outcome *outcome, const rx_dialect *target) {
    rx_severity worst = RX_SEVERITY_NONE;
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        const rx_keyword_finding *found = &outcome->keyword_findings.items[i];
        if (found->target == target && found->finding.severity > worst) {
            worst = found->finding.severity;
        }
    }
    return worst;
}

static bool fails_example(const rx_result *result) {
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
    const rx_result *result = &outcome->results[target];
    rx_severity of_keyword = keyword_severity(outcome, result->target);
    rx_severity severity = of_keyword > result->severity ? of_keyword : result->severity;
    bool is_ignored = rx_is_pattern_ignored(outcome, result);
    bool is_note = severity == RX_SEVERITY_NOTE;
    state->per_target[target].verdicts[result->verdict] += !is_ignored;
    state->per_target[target].ignored += is_ignored;
    state->per_target[target].severities[severity]++;
    state->has_note_cell = state->has_note_cell || is_note;
    state->has_keyword_cell = state->has_keyword_cell || is_ignored;

    rx_set_ink(line, report->color, rx_ink_of(severity));
    size_t start = line->length;
    rx_buffer_format(line, is_note ? "(%s)" : "%s",
                     is_ignored ? IGNORED : rx_verdict_name(result->verdict));
    if (!is_ignored && fails_example(result)) {
        state->has_example_cell = true;
        rx_buffer_add_byte(line, '!');
    }
    size_t used = line->length - start;
    rx_set_ink(line, report->color, RX_INK_PLAIN);
    rx_pad(line, used, column_width(report, target));
}

static void add_footnotes(table_state *state, const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        const rx_keyword_finding *found = &outcome->keyword_findings.items[i];
        rx_position position = rx_source_file_position(
            outcome->entry->file, rx_entry_locate_value(outcome->entry, found->keyword).start);
        rx_buffer_format(&state->footnotes, "  * %zu:%zu: ", position.line, position.column);
        rx_show_string(&state->footnotes, found->finding.message);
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

static row make_row(rx_report *report, rx_arena *arena, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    rx_position position = rx_entry_position(entry, 0);
    rx_buffer line = {0};
    rx_buffer_format(&line, "%zu:%zu%s", position.line, position.column,
                     entry->id.length ? " " : "");
    row made = {.first_width = line.length};
    made.first_width += rx_show_start(&line, entry->id, LONGEST_ID);
    made.first = rx_buffer_finish(&line, arena);

    rx_pad(&line, rx_show_string(&line, rx_context_name(entry->context)), CONTEXT_WIDTH);
    for (size_t i = 0; i < report->target_count; i++) {
        add_cell(report, &line, outcome, i);
    }
    rx_buffer_add_string(&line, rx_entry_is_runtime(entry) ? "not analysable: " : "");
    rx_show_start(&line, entry->pattern.length ? entry->pattern : rx_text_of("<empty>"),
                  LONGEST_PATTERN);
    rx_buffer_add_byte(&line, '\n');
    made.rest = rx_buffer_finish(&line, arena);
    return made;
}

static void add_outcome(rx_report *report, const rx_outcome *outcome) {
    table_state *state = report->state;
    const char *name = rx_source_file_name(outcome->entry->file);
    if (!state->per_target) {
        state->per_target = RX_NEW_ARRAY(&report->arena, totals, report->target_count);
    }
    if (state->rows.count == MOST_WAITING_ROWS ||
        (state->rows.count && strcmp(name, state->file_name) != 0)) {
        write_rows(report, state);
    }
    if (!state->rows.count) {
        state->file_name = rx_text_copy(&state->file_arena, rx_text_of(name)).data;
    }
    RX_PUSH(&state->file_arena, state->rows, make_row(report, &state->file_arena, outcome));
    add_footnotes(state, outcome);
    if (outcome->entry->accept || outcome->entry->reject) {
        add_example_footnotes(report, outcome);
    }
}

static void start_total(rx_report *report, const char *label) {
    rx_buffer_format(&report->out, "  %-*s", TOTAL_LABEL_WIDTH, label);
}

/* The column ends its line if it is the last. */
static void add_total(rx_report *report, size_t target, size_t count) {
    size_t percent = (count * 200 + report->entry_count) / (report->entry_count * 2);
    int width = (int)(column_width(report, target) - (sizeof " 100%" - 1));
    rx_buffer_format(&report->out, "%*zu %3zu%%%s", width, count, percent,
                     target + 1 == report->target_count ? "\n" : "");
}

static void write_totals(rx_report *report, const table_state *state) {
    rx_buffer *out = &report->out;
    start_total(report, "VERDICT");
    for (size_t i = 0; i < report->target_count; i++) {
        rx_pad(out, rx_shown_width(rx_text_of(id_of(report, i))), column_width(report, i));
        rx_show_string(out, id_of(report, i));
    }
    rx_buffer_add_byte(out, '\n');
    for (int verdict = RX_VERDICT_COUNT - 1; verdict >= 0; verdict--) {
        start_total(report, rx_verdict_name((rx_verdict)verdict));
        for (size_t i = 0; i < report->target_count; i++) {
            add_total(report, i, state->per_target[i].verdicts[verdict]);
        }
    }
    if (state->has_keyword_cell) {
        start_total(report, IGNORED);
        for (size_t i = 0; i < report->target_count; i++) {
            add_total(report, i, state->per_target[i].ignored);
        }
    }
    rx_buffer_add_string(out, "  WORST FINDING\n");
    for (int severity = RX_SEVERITY_NOTE; severity <= RX_SEVERITY_ERROR; severity++) {
        start_total(report, rx_severity_name((rx_severity)severity));
        for (size_t i = 0; i < report->target_count; i++) {
            add_total(report, i, state->per_target[i].severities[severity]);
        }
    }
}

static void finish(rx_report *report) {
    table_state *state = report->state;
    rx_buffer *out = &report->out;
    write_rows(report, state);
    if (!report->entry_count) {
        rx_report_add_nothing_found(report);
        return;
    }
    rx_buffer_add_string(out, "Totals for ");
    rx_report_add_scope(report);
    rx_buffer_add_byte(out, '\n');
    write_totals(report, state);
    rx_buffer_add_byte(out, '\n');
    if (state->has_note_cell) {
        rx_buffer_add_string(out, "( ) The difference is only a note; 'check --notes' shows it.\n");
    }
    if (state->has_keyword_cell) {
        rx_buffer_add_string(out, " *  Another keyword makes the backend ignore the pattern.\n");
    }
    if (state->has_example_cell) {
        rx_buffer_add_string(out, " !  An accept or reject example is broken, or undecided.\n");
    }
    rx_buffer_add_string(out,
                         "'rxcompat check' gives the cause and a witness of each difference.\n");
    rx_report_add_error_count(report);
}

const rx_report_format rx_table_format = {sizeof(table_state), add_outcome, NULL, finish};
