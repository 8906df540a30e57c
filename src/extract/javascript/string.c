#include "extract/javascript/string.h"

#include <string.h>

#include "base/utf8.h"
#include "document/code_value.h"

enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };

static bool is_line_break(uint32_t c) {
    return c == '\n' || c == '\r' || c == LINE_SEPARATOR || c == PARAGRAPH_SEPARATOR;
}

/* The next character; CRLF and CR are both read as LF. */
static uint32_t next_character(rx_text text, size_t *at) {
    uint32_t c = rx_utf8_next(text, at);
    *at += c == '\r' && *at < text.length && text.data[*at] == '\n';
    return c == '\r' ? '\n' : c;
}

/* `*at` is after the \u. */
static uint32_t read_unicode(rx_text text, size_t *at) {
    if (*at == text.length || text.data[*at] != '{') {
        return rx_take_digits(text, at, 16, 4, RX_LAST_CODE_POINT);
    }
    ++*at;
    uint32_t c = rx_take_digits(text, at, 16, text.length, RX_LAST_CODE_POINT);
    *at += *at < text.length && text.data[*at] == '}';
    return c;
}

static uint32_t read_unicode_pair(rx_text text, size_t *at) {
    uint32_t high = read_unicode(text, at);
    if (!rx_is_high_surrogate(high) ||
        !rx_text_starts_with(rx_text_slice(text, *at, text.length), "\\u")) {
        return high;
    }
    size_t end = *at + 2;
    uint32_t low = read_unicode(text, &end);
    if (!rx_is_low_surrogate(low)) {
        return high;
    }
    *at = end;
    return rx_join_surrogates(high, low);
}

/* `*at` is after the backslash. False for a line continuation, which stands for nothing. */
static bool read_escape(rx_text text, size_t *at, uint32_t *c) {
    static const char letters[] = "bfnrtv";
    *c = next_character(text, at);
    if (is_line_break(*c)) {
        return false;
    }
    const char *letter = *c && *c < RX_FIRST_NON_ASCII ? strchr(letters, (int)*c) : NULL;
    if (letter) {
        *c = (uint32_t) "\b\f\n\r\t\v"[letter - letters];
    } else if (*c == 'x') {
        *c = rx_take_digits(text, at, 16, 2, UINT8_MAX);
    } else if (*c == 'u') {
        *c = read_unicode_pair(text, at);
    } else if (*c >= '0' && *c <= '7') {
        --*at;
        *c = rx_take_digits(text, at, 8, 3, UINT8_MAX);
    }
    return true;
}

const rx_value *rx_js_decode_string(rx_arena *arena, rx_text source, rx_span written, bool is_raw) {
    rx_code_string string = {.arena = arena};
    rx_code_string_open(&string, is_raw ? RX_LITERAL_JS_RAW : RX_LITERAL_JS, written);
    rx_text text = rx_text_slice(source, 0, written.end - 1);
    size_t copied = written.start + 1;
    for (size_t at = copied; at < text.length;) {
        uint32_t start = (uint32_t)at;
        bool is_escape = !is_raw && text.data[at] == '\\' && at + 1 < text.length;
        uint32_t c = next_character(text, &at);
        if (is_escape || c == '\n') {
            rx_code_string_copy(&string, source, (rx_span){(uint32_t)copied, start});
            if (!is_escape || read_escape(text, &at, &c)) {
                rx_code_string_escape(&string, c, (rx_span){start, (uint32_t)at});
            }
            copied = at;
        }
    }
    rx_code_string_copy(&string, source, (rx_span){(uint32_t)copied, written.end - 1});
    return rx_code_string_finish(&string, written.start);
}

static void add_ascii(rx_code_string *string, const char *text, rx_span written) {
    for (; *text; text++) {
        rx_code_string_escape(string, (unsigned char)*text, written);
    }
}

static const char *escape_of_break(uint32_t c) {
    return c == '\n' ? "n" : c == '\r' ? "r" : c == LINE_SEPARATOR ? "u2028" : "u2029";
}

const rx_value *rx_js_regexp_source(rx_arena *arena, rx_text source, rx_regexp_call call) {
    const rx_value *string = call.string;
    rx_text text = rx_value_text(string);
    uint32_t offset = (uint32_t)rx_value_offset(string);
    rx_code_string escaped = {.arena = arena, .call = call};
    add_ascii(&escaped, text.length ? "" : "(?:)", (rx_span){offset, offset + 1});
    bool in_class = false;
    bool after_backslash = false;
    for (size_t at = 0; at < text.length;) {
        uint32_t start = (uint32_t)at;
        uint32_t c = rx_utf8_next(text, &at);
        rx_span written = rx_value_locate(string, source, (rx_span){start, (uint32_t)at});
        if (!after_backslash) {
            in_class = c == '[' || (in_class && c != ']');
            add_ascii(&escaped, is_line_break(c) || (c == '/' && !in_class) ? "\\" : "", written);
        }
        if (is_line_break(c)) {
            add_ascii(&escaped, escape_of_break(c), written);
        } else {
            rx_code_string_escape(&escaped, c, written);
        }
        after_backslash = c == '\\' && !after_backslash;
    }
    return rx_code_string_finish(&escaped, offset);
}
