/* The totals below the tables of `audit`. */
#ifndef RX_REPORT_TABLE_TOTALS_H
#define RX_REPORT_TABLE_TOTALS_H

#include "report/audit.h"

enum { RX_TABLE_GAP = 2 };

/* With the gap after it. */
size_t rx_table_column_width(const rx_dialect *target);
/* Appends a table and a blank line for each kind that was counted. */
void rx_write_totals(rx_report *report, const rx_audit_totals *totals);

#endif
