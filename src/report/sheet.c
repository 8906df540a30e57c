#include "report/sheet.h"

static const char *resolved_name(const rx_dialect *target, const rx_route *route) {
    return rx_is_auto(target) && !route->is_unconstrained
               ? rx_dialect_describe(route->backend)->name
               : NULL;
}

void rx_sheet_add_row(rx_report *report, const rx_outcome *outcome, rx_buffer *head,
                      rx_cell_writer *write_cell) {
    rx_sheet *sheet = report->state;
    rx_totals_add(report, &sheet->totals, outcome);
    rx_sheet_row row = {.head = rx_buffer_finish(head, &report->arena)};
    for (size_t i = 0; i < report->target_count; i++) {
        const rx_result *result = rx_outcome_result(outcome, report->targets[i]);
        rx_buffer cell = {0};
        if (result) {
            rx_rating rating = rx_rate(outcome, result);
            const char *grade = rx_grade_name(rating.grade);
            write_cell(&cell, &(rx_sheet_cell){
                                  grade, grade, rating.severity, rating.witnesses,
                                  resolved_name(report->targets[i],
                                                &outcome->routes[result - outcome->results])});
        }
        RX_PUSH(&report->arena, row.cells, rx_buffer_finish(&cell, &report->arena));
    }
    RX_PUSH(&report->arena, sheet->rows, row);
}

void rx_sheet_add_constraint_row(rx_report *report, const rx_constraint_outcome *outcome,
                                 rx_buffer *head, rx_cell_writer *write_cell) {
    rx_sheet_row row = {.head = rx_buffer_finish(head, &report->arena)};
    for (size_t i = 0; i < report->target_count; i++) {
        size_t column = rx_column_of(outcome, report->targets[i]);
        rx_buffer cell = {0};
        if (column < outcome->target_count) {
            rx_standing standing = rx_standing_of(outcome, column);
            write_cell(&cell, &(rx_sheet_cell){.grade = rx_standing_name(standing.kind),
                                               .text = rx_standing_text(&report->arena, standing),
                                               .severity = standing.severity,
                                               .backend = resolved_name(report->targets[i],
                                                                        &outcome->routes[column])});
        }
        RX_PUSH(&report->arena, row.cells, rx_buffer_finish(&cell, &report->arena));
    }
    RX_PUSH(&report->arena, ((rx_sheet *)report->state)->constraint_rows, row);
}

void rx_sheet_close(rx_report *report) {
    rx_sheet *sheet = report->state;
    while (sheet->totals.count && sheet->totals.count < report->target_count) {
        RX_PUSH(&report->arena, sheet->totals, (rx_target_totals){0});
    }
    while (sheet->standings.count && sheet->standings.count < report->target_count) {
        RX_PUSH(&report->arena, sheet->standings, (rx_standing_count){0});
    }
}

void rx_sheet_write_rows(rx_report *report, const rx_sheet_rows *rows, const char *absent,
                         const char *ending) {
    for (size_t i = 0; i < rows->count; i++) {
        const rx_sheet_row *row = &rows->items[i];
        rx_buffer_add(&report->out, row->head);
        for (size_t j = 0; j < report->target_count; j++) {
            bool is_there = j < row->cells.count && row->cells.items[j].length;
            rx_buffer_add(&report->out, is_there ? row->cells.items[j] : rx_text_of(absent));
        }
        rx_buffer_add_string(&report->out, ending);
    }
}
