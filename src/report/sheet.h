/* A matrix of patterns by targets that waits for the end of the run: totals come first in a
 * document, and a later file may bring a new column. */
#ifndef RX_REPORT_SHEET_H
#define RX_REPORT_SHEET_H

#include "report/rating.h"

typedef struct {
    rx_text head;
    /* By the report's targets; empty for one that the pattern was not checked against. */
    RX_VECTOR(rx_text) cells;
} rx_sheet_row;

/* The state of such a format, which frees the buffers. */
typedef struct {
    rx_totals totals;
    RX_VECTOR(rx_sheet_row) rows;
    rx_buffer findings, errors;
} rx_sheet;

typedef void rx_cell_writer(rx_buffer *out, const rx_rating *rating);

/* Adds a row that starts with `head`, which is emptied. */
void rx_sheet_add_row(rx_report *report, const rx_outcome *outcome, rx_buffer *head,
                      rx_cell_writer *write_cell);
/* Appends every row, with `absent` for a missing cell and `ending` after the last cell. */
void rx_sheet_write_rows(rx_report *report, const char *absent, const char *ending);

#endif
