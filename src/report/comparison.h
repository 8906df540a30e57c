/* The output of `compare`. */
#ifndef RX_REPORT_COMPARISON_H
#define RX_REPORT_COMPARISON_H

#include "base/buffer.h"
#include "regex/analysis/compare.h"

typedef struct {
    rx_query old;
    rx_text new_pattern;
    rx_comparison comparison;
} rx_compared;

void rx_show_comparison(rx_buffer *out, bool color, const rx_compared *compared);
void rx_add_comparison_json(rx_buffer *out, const rx_compared *compared);

#endif
