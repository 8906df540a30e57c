#include "formats/sheet.h"

void rx_sheet_add_row(rx_report *report, const rx_outcome *outcome, rx_buffer *head,
                      rx_cell_writer *write_cell) {
    rx_sheet *sheet = report->state;
    rx_arena scratch = {0};
    for (size_t i = 0; i < report->targets.count; i++) {
        size_t column = rx_column_of(outcome, report->targets.items[i]);
        if (column == outcome->result_count) {
            write_cell(head, NULL);
            continue;
        }
        const rx_result *result = &outcome->results[column];
        bool is_resolved = rx_is_auto(result->target) && !result->is_unconstrained;
        write_cell(head, &(rx_sheet_cell){rx_label_of(outcome, column)->name,
                                          rx_label_text(&scratch, outcome, column),
                                          result->severity, result->witnesses,
                                          is_resolved ? rx_dialect_describe(result->backend)->name
                                                      : NULL});
    }
    rx_sheet_rows *rows = outcome->entry ? &sheet->rows : &sheet->constraint_rows;
    rx_buffer_add(rx_spool_next(&rows->text), rx_buffer_text(head));
    RX_PUSH(&report->arena, rows->shapes, (rx_row_shape){head->length, report->targets.count});
    rx_buffer_free(head);
    rx_arena_free(&scratch);
}

void rx_sheet_write_rows(rx_report *report, rx_sheet_rows *rows, rx_cell_writer *write_cell,
                         const char *ending) {
    for (size_t i = 0; i < rows->shapes.count; i++) {
        rx_row_shape shape = rows->shapes.items[i];
        rx_report_add_spooled(report, &rows->text, shape.length);
        for (size_t j = shape.cell_count; j < report->targets.count; j++) {
            write_cell(&report->out, NULL);
        }
        rx_buffer_add_string(&report->out, ending);
    }
    rx_spool_free(&rows->text);
}
