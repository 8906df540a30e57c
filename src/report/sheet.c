#include "report/sheet.h"

static const char *resolved_name(const rx_dialect *target, const rx_route *route) {
    return rx_is_auto(target) && !route->is_unconstrained
               ? rx_dialect_describe(route->backend)->name
               : NULL;
}

static void keep_row(rx_report *report, rx_sheet_rows *rows, rx_buffer *row) {
    rx_buffer_add(rx_spool_next(&rows->text), rx_buffer_text(row));
    RX_PUSH(&report->arena, rows->shapes, (rx_row_shape){row->length, report->target_count});
    rx_buffer_free(row);
}

void rx_sheet_add_row(rx_report *report, const rx_outcome *outcome, rx_buffer *head,
                      rx_cell_writer *write_cell) {
    rx_sheet *sheet = report->state;
    rx_totals_add(report, &sheet->totals, outcome);
    for (size_t i = 0; i < report->target_count; i++) {
        const rx_analysis *result = rx_outcome_result(outcome, report->targets[i]);
        if (!result) {
            write_cell(head, NULL);
            continue;
        }
        rx_rating rating = rx_rate(outcome, result);
        const char *grade = rx_grade_name(rating.grade);
        write_cell(head,
                   &(rx_sheet_cell){grade, grade, rating.severity, rating.witnesses,
                                    resolved_name(report->targets[i],
                                                  &outcome->routes[result - outcome->results])});
    }
    keep_row(report, &sheet->rows, head);
}

void rx_sheet_add_constraint_row(rx_report *report, const rx_constraint_outcome *outcome,
                                 rx_buffer *head, rx_cell_writer *write_cell) {
    rx_arena scratch = {0};
    for (size_t i = 0; i < report->target_count; i++) {
        size_t column = rx_column_of(outcome, report->targets[i]);
        if (column == outcome->target_count) {
            write_cell(head, NULL);
            continue;
        }
        rx_standing standing = rx_standing_of(outcome, column);
        write_cell(head, &(rx_sheet_cell){.grade = rx_standing_name(standing.kind),
                                          .text = rx_standing_text(&scratch, standing),
                                          .severity = standing.severity,
                                          .backend = resolved_name(report->targets[i],
                                                                   &outcome->routes[column])});
    }
    keep_row(report, &((rx_sheet *)report->state)->constraint_rows, head);
    rx_arena_free(&scratch);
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

void rx_sheet_write_rows(rx_report *report, rx_sheet_rows *rows, rx_cell_writer *write_cell,
                         const char *ending) {
    for (size_t i = 0; i < rows->shapes.count; i++) {
        rx_row_shape shape = rows->shapes.items[i];
        rx_report_add_spooled(report, &rows->text, shape.length);
        for (size_t j = shape.cell_count; j < report->target_count; j++) {
            write_cell(&report->out, NULL);
        }
        rx_buffer_add_string(&report->out, ending);
    }
    rx_spool_free(&rows->text);
}
