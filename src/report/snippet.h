/* Quotes a line of the user's file, with carets under part of it. */
#ifndef RX_REPORT_SNIPPET_H
#define RX_REPORT_SNIPPET_H

#include "report/terminal.h"

typedef struct {
    const rx_source_file *file;
    rx_span span; /* only its first line is marked */
    rx_severity severity;
    const char *label; /* follows the carets; may be NULL */
} rx_snippet;

/* Appends two lines. A long line is cut to a window around the span, in constant time. Returns
 * the width of the margin before the bar. */
size_t rx_show_snippet(rx_buffer *out, bool color, const rx_snippet *snippet);

#endif
