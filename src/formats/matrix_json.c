/* The JSON of `match`. Other programs depend on it, so only add to it. */
#include "formats/formats.h"
#include "report/json_frame.h"

static void write_column(rx_buffer *out, const rx_column *column) {
    static const char *const statuses[] = {"ok", "ignores-pattern", "did-not-compile", "unknown"};
    rx_json_open(out, '{');
    rx_json_string_member(out, "name", column->name);
    rx_json_string_member(out, "version", column->version);
    rx_json_string_member(out, "kind", column->is_library ? "library" : "model");
    rx_json_boolean_member(out, "source", column->is_source);
    rx_json_string_member(out, "status", statuses[column->status]);
    if (column->reason) {
        rx_json_string_member(out, "reason", column->reason);
    }
    rx_buffer_add_byte(out, '}');
}

static void write_row(rx_buffer *out, const rx_row *row, size_t column_count) {
    static const char *const kinds[RX_ROW_KIND_COUNT] = {"disagree", "undecided", "agree"};
    static const char *const cells[RX_CELL_COUNT] = {
        "match", "no-match", "tokenizer-dependent", "did-not-compile", "limit", "unknown"};
    rx_json_open(out, '{');
    rx_json_text_member(out, "text", row->sample.text);
    rx_json_string_member(out, "origin", rx_origin_name(row->sample.origin));
    rx_json_string_member(out, "verdict", kinds[row->kind]);
    rx_json_list_member(out, "results");
    for (size_t i = 0; i < column_count; i++) {
        rx_json_next(out);
        rx_json_string(out, cells[row->cells[i]]);
    }
    rx_buffer_add_string(out, "]}");
}

static void add_item(rx_report *report, const rx_report_item *item) {
    const rx_outcome *outcome = item->outcome;
    static const char *const verdicts[RX_MATRIX_VERDICT_COUNT] = {"agree", "undecided", "disagree",
                                                                  "invalid"};
    const rx_matrix *matrix = item->matrix;
    rx_buffer *out = &report->out;
    rx_json_start_entry(report, outcome);
    rx_json_string_member(out, "mode",
                          !rx_context_is_json(outcome->entry->context) ? "whole" : "search");
    rx_json_string_member(out, "verdict", verdicts[rx_matrix_judge(matrix)]);
    rx_json_list_member(out, "engines");
    for (size_t i = 0; i < matrix->columns.count; i++) {
        write_column(out, &matrix->columns.items[i]);
    }
    rx_buffer_add_byte(out, ']');
    rx_json_list_member(out, "samples");
    for (size_t i = 0; i < matrix->rows.count; i++) {
        write_row(out, &matrix->rows.items[i], matrix->columns.count);
    }
    rx_buffer_add_string(out, "]}");
}

static void finish(rx_report *report) {
    rx_json_end_entries(report);
    rx_json_end_report(report);
}

const rx_report_format rx_matrix_json_format = {
    .state_size = sizeof(rx_json_state),
    .add_item = add_item,
    .add_error = rx_json_add_error,
    .takes_only_patterns = true,
    .finish = finish,
};
