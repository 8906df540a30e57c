#include "report/snippet.h"

#include <stdio.h>
#include <string.h>

/* In characters. A line is cut before the span only if that starts past FARTHEST_CARET. */
enum { WINDOW = 100, FARTHEST_CARET = 70, KEPT_BEFORE = 40, TAB_WIDTH = 4 };

static bool is_break(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool at_line_start(rx_text text, size_t offset) {
    return offset == 0 || is_break(text.data[offset - 1]);
}

static bool at_line_end(rx_text text, size_t offset) {
    return offset >= text.length || is_break(text.data[offset]);
}

static size_t step_back(rx_text text, size_t offset, size_t characters) {
    while (characters && !at_line_start(text, offset)) {
        offset--;
        characters -= ((unsigned char)text.data[offset] & 0xC0) != 0x80;
    }
    return offset;
}

static size_t show_source_character(rx_buffer *out, rx_text text, size_t *offset) {
    if (text.data[*offset] != '\t') {
        return rx_show_next(out, text, offset);
    }
    (*offset)++;
    rx_add_repeated(out, ' ', TAB_WIDTH);
    return TAB_WIDTH;
}

typedef struct {
    size_t before, marked; /* columns */
} underline;

static underline show_line(rx_buffer *out, rx_text text, rx_span span) {
    underline line = {0};
    size_t offset = step_back(text, span.start, FARTHEST_CARET);
    if (!at_line_start(text, offset)) {
        offset = step_back(text, span.start, KEPT_BEFORE);
        rx_buffer_add_string(out, "…");
        line.before = 1;
    }
    for (size_t count = 0; count < WINDOW && !at_line_end(text, offset); count++) {
        size_t start = offset;
        size_t width = show_source_character(out, text, &offset);
        if (start < span.start) {
            line.before += width;
        } else if (start < span.end) {
            line.marked += width;
        }
    }
    rx_buffer_add_string(out, at_line_end(text, offset) ? "\n" : "…\n");
    return line;
}

size_t rx_show_snippet(rx_buffer *out, bool color, const rx_snippet *snippet) {
    char margin[sizeof "18446744073709551615 | "];
    size_t number = rx_source_file_position(snippet->file, snippet->span.start).line;
    size_t width = (size_t)snprintf(margin, sizeof margin, "%3zu |", number) - 1;
    rx_show_in_color(out, color, RX_INK_MARGIN, margin);
    rx_buffer_add_byte(out, ' ');
    underline line = show_line(out, rx_source_file_text(snippet->file), snippet->span);
    memset(margin, ' ', width);
    rx_show_in_color(out, color, RX_INK_MARGIN, margin);
    rx_add_repeated(out, ' ', 1 + line.before);
    rx_set_ink(out, color, rx_ink_of(snippet->severity));
    rx_add_repeated(out, '^', line.marked ? line.marked : 1);
    if (snippet->label && *snippet->label) {
        rx_show_between(out, " ", snippet->label, "");
    }
    rx_set_ink(out, color, RX_INK_PLAIN);
    rx_buffer_add_byte(out, '\n');
    return width;
}
