/* What the two parts of the text of `verify`, for patterns and for schemas, share. */
#ifndef RX_REPORT_VERIFY_TEXT_H
#define RX_REPORT_VERIFY_TEXT_H

#include "report/report.h"

typedef struct {
    size_t verdicts[RX_CROSS_CHECK_VERDICT_COUNT];
    size_t compared;
} rx_verify_totals;

typedef struct {
    size_t verdicts[RX_CROSS_CHECK_VERDICT_COUNT];
    size_t rejected;
    size_t answered[2], failed[2]; /* of the negatives, then of the valid examples */
} rx_case_totals;

typedef struct {
    rx_verify_totals *per_target;
    rx_case_totals *case_totals; /* likewise */
    size_t tried;                /* schemas */
    bool has_hidden_lines;
} rx_verify_state;

/* Starts a line of a table of backends. */
void rx_verify_start_name(rx_buffer *out, const char *name);
/* Ends a line with `before` and the start of a backend's message. */
void rx_verify_write_error(rx_buffer *out, const char *before, const char *error);
/* The line for a backend that crashed, hung or could not be asked. */
void rx_verify_write_failure(rx_buffer *out, rx_probe_status status, const char *error);
/* The line that names a backend and its verdict. `agreement` words that verdict. */
void rx_verify_write_verdict(rx_report *report, const rx_dialect *target,
                             rx_cross_check_verdict verdict, const char *agreement);

void rx_verify_add_schema(rx_report *report, const rx_report_item *item);
/* The line that follows a backend's verdicts on schemas. */
void rx_verify_add_case_totals(rx_buffer *out, const rx_case_totals *totals);

#endif
