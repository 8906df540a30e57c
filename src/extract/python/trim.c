#include "extract/python/trim.h"

#include "base/utf8.h"
#include "document/code_value.h"

#define BLANKS " \t"
#define SPACE " \t\r\n\f\v"

static bool is_grammar(const rx_value *string) {
    return rx_value_is(string, RX_VALUE_STRING) &&
           (rx_text_contains(rx_value_text(string), "::=") ||
            rx_text_contains_any(rx_value_text(string), RX_NAMES("start:", "start :")));
}

static rx_code_string start_copy(rx_arena *arena, rx_text source, const rx_value *string) {
    rx_code_string copy = {.arena = arena};
    rx_span all = {0, (uint32_t)rx_value_text(string).length};
    rx_code_string_open(&copy, RX_LITERAL_OTHER, rx_value_locate(string, source, all));
    return copy;
}

static void keep(rx_code_string *copy, rx_text source, const rx_value *string, size_t at,
                 size_t end) {
    rx_text text = rx_value_text(string);
    while (at < end) {
        uint32_t start = (uint32_t)at;
        uint32_t code_point = rx_utf8_next(text, &at);
        rx_span written = rx_value_locate(string, source, (rx_span){start, (uint32_t)at});
        if (rx_text_equal(rx_text_in(source, written), rx_text_slice(text, start, at))) {
            rx_code_string_copy(copy, source, written);
        } else {
            rx_code_string_escape(copy, code_point, written);
        }
    }
}

/* The blanks that every line with text starts with. */
static size_t margin_of(rx_text text) {
    rx_text margin = {0};
    for (size_t start = 0, end = 0; start < text.length; start = end + 1) {
        end = rx_text_skip_to(text, start, "\n");
        rx_text lead = rx_text_slice(text, start, rx_text_skip(text, start, BLANKS));
        if (start + lead.length == end) {
            continue;
        }
        margin = margin.data ? margin : lead;
        size_t common = 0;
        while (common < margin.length && rx_byte_at(lead, common) == margin.data[common]) {
            common++;
        }
        margin.length = common;
    }
    return margin.length;
}

const rx_value *rx_py_dedent(rx_arena *arena, rx_text source, const rx_value *string) {
    if (!is_grammar(string)) {
        return NULL;
    }
    rx_text text = rx_value_text(string);
    size_t margin = margin_of(text);
    rx_code_string copy = start_copy(arena, source, string);
    for (size_t start = 0, end = 0; start < text.length; start = end + 1) {
        end = rx_text_skip_to(text, start, "\n");
        bool is_blank = rx_text_skip(text, start, BLANKS) == end;
        keep(&copy, source, string, is_blank ? end : start + margin, end + (end < text.length));
    }
    return rx_code_string_finish(&copy, rx_value_offset(string));
}

const rx_value *rx_py_strip(rx_arena *arena, rx_text source, const rx_value *string, bool left,
                            bool right) {
    if (!is_grammar(string)) {
        return NULL;
    }
    rx_text text = rx_value_text(string);
    size_t end = text.length;
    while (right && rx_byte_is_among(text.data[end - 1], SPACE)) {
        end--;
    }
    rx_code_string copy = start_copy(arena, source, string);
    keep(&copy, source, string, left ? rx_text_skip(text, 0, SPACE) : 0, end);
    return rx_code_string_finish(&copy, rx_value_offset(string));
}
