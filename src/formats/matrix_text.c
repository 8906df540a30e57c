/* The output of `match`: for each pattern, a row per sample and a column per engine. */
#include <string.h>

#include "formats/formats.h"
#include "report/terminal.h"

enum {
    GAP = 2,
    CELL_WIDTH = sizeof "match*" - 1,
    LONGEST_SAMPLE = 32,
    /* Unless all are asked for, so many are shown of the rows that have the same answers. */
    MOST_ALIKE = 3,
    MOST_ALIKE_GIVEN = 20,
};

typedef struct {
    size_t verdicts[RX_MATRIX_VERDICT_COUNT];
    bool has_hidden_rows, has_cell[RX_CELL_COUNT];
} matrix_state;

/* Rows with the same answers. */
typedef struct {
    RX_VECTOR(const rx_row *) shown;
    size_t hidden;
} group;

typedef struct {
    rx_report *report;
    rx_arena scratch;
    const rx_matrix *matrix;
    RX_VECTOR(group *) groups;
    size_t sample_width, hidden_matches, hidden_misses;
} table;

static bool matches(const table *t, const rx_row *row) {
    return !memchr(row->cells, RX_CELL_NO_MATCH, t->matrix->columns.count);
}

static bool is_shown(const table *t, const group *g, const rx_row *row) {
    size_t most = row->kind == RX_ROW_AGREES ? 0 : MOST_ALIKE;
    return t->report->show_all ||
           g->shown.count < (rx_sample_is_given(&row->sample) ? MOST_ALIKE_GIVEN : most);
}

static void add_row(table *t, group *g, const rx_row *row) {
    if (is_shown(t, g, row)) {
        rx_buffer discarded = {0};
        size_t width = rx_show_sample(&discarded, row->sample.text, LONGEST_SAMPLE);
        t->sample_width = width > t->sample_width ? width : t->sample_width;
        rx_buffer_free(&discarded);
        RX_PUSH(&t->scratch, g->shown, row);
        return;
    }
    ((matrix_state *)t->report->state)->has_hidden_rows = true;
    if (row->kind != RX_ROW_AGREES) {
        g->hidden++;
    } else if (matches(t, row)) {
        t->hidden_matches++;
    } else {
        t->hidden_misses++;
    }
}

static void group_rows(table *t) {
    rx_text_map by_cells = {0};
    for (size_t i = 0; i < t->matrix->rows.count; i++) {
        const rx_row *row = &t->matrix->rows.items[i];
        rx_text cells = {(const char *)row->cells, t->matrix->columns.count};
        group *g = rx_text_map_get(&by_cells, cells);
        if (!g) {
            g = RX_NEW(&t->scratch, group);
            rx_text_map_put(&t->scratch, &by_cells, cells, g);
            RX_PUSH(&t->scratch, t->groups, g);
        }
        add_row(t, g, row);
    }
}

enum { NAME_LINE, VERSION_LINE, KIND_LINE, HEADING_LINES };

static const char *heading_of(const rx_column *column, int line) {
    if (line == KIND_LINE) {
        return column->is_library ? "library" : "model";
    }
    if (line == NAME_LINE) {
        return column->name;
    }
    const char *otherwise = column->is_source ? "source" : "";
    return column->version ? column->version : otherwise;
}

static size_t width_of(const rx_column *column) {
    size_t widest = CELL_WIDTH;
    for (int line = 0; line < HEADING_LINES; line++) {
        size_t width = rx_shown_width(rx_text_of(heading_of(column, line)));
        widest = width > widest ? width : widest;
    }
    return widest + GAP;
}

static void end_line(rx_buffer *out) {
    while (out->data[out->length - 1] == ' ') {
        out->length--;
    }
    rx_buffer_add_byte(out, '\n');
}

static void write_heading(const table *t) {
    rx_buffer *out = &t->report->out;
    for (int line = 0; line < HEADING_LINES; line++) {
        rx_buffer_format(out, "    %-*s", (int)t->sample_width + GAP,
                         line == KIND_LINE ? "STRING" : "");
        for (size_t i = 0; i < t->matrix->columns.count; i++) {
            const rx_column *column = &t->matrix->columns.items[i];
            if (rx_column_has_answers(column)) {
                rx_pad(out, rx_show_string(out, heading_of(column, line)), width_of(column));
            }
        }
        rx_buffer_add_string(out, line == KIND_LINE ? "FROM" : "");
        end_line(out);
    }
}

static void write_row(const table *t, const rx_row *row) {
    static const char *const marks[RX_ROW_KIND_COUNT] = {"  ! ", "  ? ", "    "};
    static const struct {
        const char *word;
        rx_ink ink;
    } cells[RX_CELL_COUNT] = {[RX_CELL_MATCH] = {"match", RX_INK_GOOD},
                              [RX_CELL_NO_MATCH] = {"no", RX_INK_ERROR},
                              [RX_CELL_TOKENIZER_DEPENDENT] = {"match*", RX_INK_NOTE},
                              [RX_CELL_LIMIT] = {"limit", RX_INK_WARNING}};
    rx_buffer *out = &t->report->out;
    rx_buffer_add_string(out, marks[row->kind]);
    rx_pad(out, rx_show_sample(out, row->sample.text, LONGEST_SAMPLE), t->sample_width + GAP);
    for (size_t i = 0; i < t->matrix->columns.count; i++) {
        if (rx_column_has_answers(&t->matrix->columns.items[i])) {
            ((matrix_state *)t->report->state)->has_cell[row->cells[i]] = true;
            size_t used = rx_show_in_color(out, t->report->color, cells[row->cells[i]].ink,
                                           cells[row->cells[i]].word);
            rx_pad(out, used, width_of(&t->matrix->columns.items[i]));
        }
    }
    rx_buffer_format(out, "%s\n", rx_origin_name(row->sample.origin));
}

static void write_rows(table *t) {
    rx_buffer *out = &t->report->out;
    bool has_heading = false;
    group_rows(t);
    for (size_t i = 0; i < t->groups.count; i++) {
        const group *g = t->groups.items[i];
        if (g->shown.count && !has_heading) {
            write_heading(t);
            has_heading = true;
        }
        for (size_t j = 0; j < g->shown.count; j++) {
            write_row(t, g->shown.items[j]);
        }
        if (g->hidden) {
            rx_buffer_format(out, "    … and %zu more with these answers\n", g->hidden);
        }
    }
    if (t->hidden_matches + t->hidden_misses) {
        rx_add_count(out, "  The engines that ran agree on ", t->hidden_matches + t->hidden_misses,
                     has_heading ? "more string" : "string", "");
        rx_buffer_format(out, ", of which they match %zu.\n", t->hidden_matches);
    }
}

/* A column without answers gets a line in place of its cells. */
static void write_column_status(const table *t, const rx_column *column) {
    static const char *const effects[] = {[RX_COLUMN_IGNORES] = "ignores the pattern",
                                          [RX_COLUMN_NOT_COMPILED] = "did not compile",
                                          [RX_COLUMN_UNKNOWN] = "unknown"};
    rx_buffer *out = &t->report->out;
    rx_buffer_add_string(out, column->status == RX_COLUMN_UNKNOWN ? "  ? " : "  ! ");
    rx_show_string(out, column->name);
    rx_show_between(out, " ", column->version, "");
    rx_buffer_format(out, " (%s): %s", heading_of(column, KIND_LINE), effects[column->status]);
    rx_show_between(out, ": ", column->reason, "");
    rx_buffer_add_byte(out, '\n');
}

static void add_item(rx_report *report, const rx_report_item *item) {
    const rx_outcome *outcome = item->outcome;
    table t = {.report = report, .matrix = item->matrix, .sample_width = sizeof "STRING" - 1};
    ((matrix_state *)report->state)->verdicts[rx_matrix_judge(t.matrix)]++;
    rx_report_add_pattern_line(report, outcome->entry);
    bool any_ran = false;
    for (size_t i = 0; i < t.matrix->columns.count; i++) {
        any_ran = any_ran || rx_column_has_answers(&t.matrix->columns.items[i]);
        if (t.matrix->columns.items[i].status != RX_COLUMN_RAN) {
            write_column_status(&t, &t.matrix->columns.items[i]);
        }
    }
    if (!t.matrix->rows.count) {
        rx_buffer_add_string(&report->out, "  ? No string was given for this pattern.\n");
    } else if (any_ran) {
        write_rows(&t);
    }
    rx_buffer_add_byte(&report->out, '\n');
    rx_arena_free(&t.scratch);
}

static void write_legend(rx_buffer *out, const matrix_state *state) {
    if (state->has_cell[RX_CELL_TOKENIZER_DEPENDENT]) {
        rx_buffer_add_string(out, "match*: only with a token of several characters, which most "
                                  "vocabularies have.\n");
    }
    if (state->has_cell[RX_CELL_LIMIT]) {
        rx_buffer_add_string(out, "limit: the engine hit its limit, and gave no answer.\n");
    }
    rx_buffer_add_string(out, "A library really ran. A model is rxcompat's own; 'rxcompat verify' "
                              "tests it.\n");
    rx_buffer_add_string(out, state->has_hidden_rows ? "--all shows every string.\n" : "");
}

static void finish(rx_report *report) {
    static const char *const words[RX_MATRIX_VERDICT_COUNT] = {
        "in agreement", "undecided", "with a disagreement", "that no engine compiles"};
    const matrix_state *state = report->state;
    if (!report->entry_count) {
        rx_report_add_nothing_found(report);
        return;
    }
    write_legend(&report->out, state);
    rx_buffer_add_string(&report->out, "Ran ");
    rx_report_add_scope(report);
    rx_report_add_tally(report, state->verdicts, words, RX_MATRIX_VERDICT_COUNT);
    rx_report_add_error_count(report);
}

const rx_report_format rx_matrix_text_format = {
    .state_size = sizeof(matrix_state),
    .add_item = add_item,
    .takes_only_patterns = true,
    .finish = finish,
};
