/* A unified diff for people to read. */
#ifndef RX_FORMATS_DIFF_H
#define RX_FORMATS_DIFF_H

#include "base/buffer.h"

/* `diff` is about one file. What is appended is safe on a terminal. */
void rx_show_diff_in_color(rx_buffer *out, rx_text diff);

#endif
