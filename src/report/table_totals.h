/* The totals below the tables of `audit`. */
#ifndef RX_REPORT_TABLE_TOTALS_H
#define RX_REPORT_TABLE_TOTALS_H

#include "report/rating.h"
#include "report/standing.h"

/* In place of the verdict on a pattern that the backend never reads. */
#define RX_IGNORED_CELL "ignored*"

enum { RX_TABLE_GAP = 2 };

/* With the gap after it. */
size_t rx_table_column_width(const rx_dialect *target);
/* Each appends a table and a blank line, or nothing if nothing was counted. */
void rx_write_pattern_totals(rx_report *report, const rx_totals *totals);
void rx_write_standing_totals(rx_report *report, const rx_standing_totals *totals);

#endif
