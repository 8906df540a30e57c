#include "report/sheet.h"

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
            write_cell(&cell, &rating);
        }
        RX_PUSH(&report->arena, row.cells, rx_buffer_finish(&cell, &report->arena));
    }
    RX_PUSH(&report->arena, sheet->rows, row);
}

void rx_sheet_write_rows(rx_report *report, const char *absent, const char *ending) {
    const rx_sheet *sheet = report->state;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        const rx_sheet_row *row = &sheet->rows.items[i];
        rx_buffer_add(&report->out, row->head);
        for (size_t j = 0; j < sheet->totals.count; j++) {
            bool is_there = j < row->cells.count && row->cells.items[j].length;
            rx_buffer_add(&report->out, is_there ? row->cells.items[j] : rx_text_of(absent));
        }
        rx_buffer_add_string(&report->out, ending);
    }
}
