/* Holds back the messages of a run, so that a cause that recurs in many constraints is explained
 * once, with its other places below it. */
#ifndef RX_REPORT_CAUSES_H
#define RX_REPORT_CAUSES_H

#include "base/text_map.h"
#include "report/diagnostic.h"
#include "report/report.h"

/* Zeroed, it is empty. */
typedef struct {
    rx_arena arena;
    rx_text_map by_key;
    RX_VECTOR(struct rx_cause *) all;
    size_t held_bytes;
} rx_causes;

/* Appends the whole of a message, and returns the margin of its details. */
typedef size_t rx_explain_function(rx_buffer *out, bool color, const rx_diagnostic *diagnostic);

/* Keeps nothing of `diagnostic` but text. Past a megabyte it writes all that it holds, so memory is
 * bounded and a long run shows its findings as it goes. */
void rx_causes_add(rx_causes *causes, rx_report *report, const rx_diagnostic *diagnostic,
                   rx_explain_function *explain);
/* Appends them in the order of their first places, and empties `causes`. */
void rx_causes_write(rx_causes *causes, rx_report *report);

#endif
