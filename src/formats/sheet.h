/* Matrices of patterns, and of whole constraints, by targets. They wait for the end of the run:
 * totals come first in a document, and a later file may bring a new column. */
#ifndef RX_FORMATS_SHEET_H
#define RX_FORMATS_SHEET_H

#include "formats/audit.h"

/* The text of a row is a head, and then a cell for each target that the report had by then. */
typedef struct {
    size_t length, cell_count;
} rx_row_shape;

typedef struct {
    rx_spool text;
    RX_VECTOR(rx_row_shape) shapes;
} rx_sheet_rows;

/* The state of such a format, which drains the last two. */
typedef struct {
    rx_audit_totals totals;
    rx_sheet_rows rows, constraint_rows;
    rx_spool findings, errors;
} rx_sheet;

typedef struct {
    const char *label, *text; /* the text may say more */
    rx_severity severity;
    rx_witnesses witnesses;
    const char *backend; /* the name of what an `auto` resolves to; otherwise NULL */
} rx_sheet_cell;

/* `cell` is NULL for a target that the row was not checked against. */
typedef void rx_cell_writer(rx_buffer *out, const rx_sheet_cell *cell);

/* Adds a row that starts with `head`, which is emptied. */
void rx_sheet_add_row(rx_report *report, const rx_outcome *outcome, rx_buffer *head,
                      rx_cell_writer *write_cell);
/* Appends the rows, with `ending` after the last cell of each, and frees their text. */
void rx_sheet_write_rows(rx_report *report, rx_sheet_rows *rows, rx_cell_writer *write_cell,
                         const char *ending);

#endif
