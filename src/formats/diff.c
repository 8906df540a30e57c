#include "formats/diff.h"

#include "report/terminal.h"

enum { HEADER_LINES = 2 };

static rx_ink ink_of(char mark) {
    switch (mark) {
    case '+':
        return RX_INK_GOOD;
    case '-':
        return RX_INK_ERROR;
    case '@':
        return RX_INK_MARGIN;
    default:
        return RX_INK_PLAIN;
    }
}

void rx_show_diff_in_color(rx_buffer *out, rx_text diff) {
    for (size_t number = 0; diff.length; number++) {
        size_t end = rx_text_find(diff, "\n");
        end += end < diff.length;
        rx_set_ink(out, true, number < HEADER_LINES ? RX_INK_BOLD : ink_of(diff.data[0]));
        rx_show_lines(out, rx_text_slice(diff, 0, end));
        rx_set_ink(out, true, RX_INK_PLAIN);
        diff = rx_text_slice(diff, end, diff.length);
    }
}
