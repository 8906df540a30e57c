/* Any bytes as a YAML value that versions 1.1 and 1.2 read alike. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/utf8.h"
#include "project/lock/format.h"

/* YAML has only Unicode text, so other bytes go into a map with this key. */
#define ENCODED_KEY "percent_encoded"

enum { LONGEST_LINE = 2000, DELETE = 0x7F };

/* Not a control, a line break, a mark of direction or something else that an editor hides. */
static bool is_visible(uint32_t c) {
    return c >= ' ' && !(c >= DELETE && c <= 0xA0) && !(c >= 0x2000 && c <= 0x200F) &&
           !(c >= 0x2028 && c <= 0x202F) && !(c >= 0x205F && c <= 0x206F) && c != 0xFEFF &&
           c != 0xFFFE && c != 0xFFFF;
}

static bool is_keyword(rx_text text) {
    static const char *const words[] = {"y",   "n",    "yes",   "no",   "on",
                                        "off", "true", "false", "null", NULL};
    for (const char *const *word = words; *word; word++) {
        if (strlen(*word) == text.length && strncasecmp(*word, text.data, text.length) == 0) {
            return true;
        }
    }
    return false;
}

static bool may_be_plain(rx_text text) {
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (!c || c >= DELETE ||
            !(isalpha(c) || c == '/' || (i && (isdigit(c) || strchr("_.@- ", c))))) {
            return false;
        }
    }
    return text.length && !rx_text_ends_with(text, " ") && !is_keyword(text);
}

/* Whether every line is short and can be seen whole. */
static bool has_tidy_lines(rx_text text) {
    size_t start = 0;
    for (size_t at = 0; at < text.length;) {
        uint32_t c = rx_utf8_next(text, &at);
        if (c == '\n' && at > 1 && text.data[at - 2] != ' ' && at < text.length) {
            start = at;
        } else if (!is_visible(c) || at - start > LONGEST_LINE) {
            return false;
        }
    }
    return true;
}

void rx_lock_indent(rx_buffer *out, size_t width) {
    rx_text spaces = rx_text_of("                ");
    for (; width; width -= spaces.length) {
        spaces.length = width < spaces.length ? width : spaces.length;
        rx_buffer_add(out, spaces);
    }
}

bool rx_lock_is_json_block(rx_text json) {
    if (!rx_text_contains(json, "\n") || rx_text_contains(json, "\n\n") ||
        !rx_byte_is_among(json.data[0], "[{") ||
        !rx_byte_is_among(json.data[json.length - 1], "]}") ||
        rx_utf8_valid_length(json) < json.length) {
        return false;
    }
    if (has_tidy_lines(json)) {
        return true;
    }
    size_t marks = 0;
    for (size_t i = 0, line = 0; i < json.length; i++) {
        unsigned char c = (unsigned char)json.data[i];
        line = c == '\n' ? 0 : line + (c < DELETE ? 1 : strlen("\\u0000"));
        if ((c < ' ' && c != '\n') || line > RX_MAX_YAML_LINE_BYTES / 2) {
            return false;
        }
        marks += (size_t)(ispunct(c) != 0) + (c == '"' || c == '\\' || c == '\n');
    }
    return marks > RX_LOCK_SAFE_MARKS;
}

void rx_lock_write_json_line(rx_buffer *out, rx_text line) {
    size_t copied = 0;
    for (size_t at = 0; at < line.length;) {
        size_t start = at;
        uint32_t c = rx_utf8_next(line, &at);
        if (!is_visible(c)) {
            rx_buffer_add(out, rx_text_slice(line, copied, start));
            rx_buffer_format(out, "\\u%04x", (unsigned)c);
            copied = at;
        }
    }
    rx_buffer_add(out, rx_text_slice(line, copied, line.length));
    rx_buffer_add_byte(out, '\n');
}

static void write_block(rx_buffer *out, rx_text text, size_t indent) {
    rx_buffer_add_string(out, "|-\n");
    for (size_t i = 0; i < text.length; i++) {
        if ((!i || text.data[i - 1] == '\n') && text.data[i] != '\n') {
            rx_lock_indent(out, indent);
        }
        rx_buffer_add_byte(out, text.data[i]);
    }
}

static void write_single_quoted(rx_buffer *out, rx_text text) {
    rx_buffer_add_byte(out, '\'');
    for (size_t i = 0; i < text.length; i++) {
        rx_buffer_add_string(out, text.data[i] == '\'' ? "'" : "");
        rx_buffer_add_byte(out, text.data[i]);
    }
    rx_buffer_add_byte(out, '\'');
}

static void write_double_quoted(rx_buffer *out, rx_text text, size_t indent) {
    size_t start = out->length;
    rx_buffer_add_byte(out, '"');
    for (size_t at = 0; at < text.length;) {
        bool breaks = out->length - start > LONGEST_LINE;
        if (breaks) {
            rx_buffer_format(out, "\\\n%*s", (int)indent, "");
            start = out->length;
        }
        uint32_t c = rx_utf8_next(text, &at);
        if (c == '"' || c == '\\' || c == '\n') {
            rx_buffer_format(out, "\\%c", c == '\n' ? 'n' : (char)c);
        } else if (!is_visible(c) || (breaks && c == ' ')) {
            rx_buffer_format(out, "\\u%04x", (unsigned)c);
        } else {
            rx_buffer_add_code_point(out, c);
        }
    }
    rx_buffer_add_byte(out, '"');
}

static void write_encoded(rx_buffer *out, rx_text text, size_t indent) {
    rx_buffer encoded = {0};
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];
        rx_buffer_format(&encoded, c < ' ' || c >= DELETE || c == '%' ? "%%%02X" : "%c", c);
    }
    rx_buffer_add_string(out, "{" ENCODED_KEY ": ");
    write_double_quoted(out, rx_buffer_text(&encoded), indent);
    rx_buffer_add_byte(out, '}');
    rx_buffer_free(&encoded);
}

void rx_lock_write_text(rx_buffer *out, rx_text text, size_t indent) {
    bool has_lines = text.length && memchr(text.data, '\n', text.length);
    if (rx_utf8_valid_length(text) < text.length) {
        write_encoded(out, text, indent);
    } else if (!has_tidy_lines(text) ||
               (has_lines && (rx_text_starts_with(text, " ") || rx_text_ends_with(text, " ")))) {
        write_double_quoted(out, text, indent);
    } else if (has_lines) {
        write_block(out, text, indent);
    } else if (may_be_plain(text)) {
        rx_buffer_add(out, text);
    } else {
        write_single_quoted(out, text);
    }
    rx_buffer_add_byte(out, '\n');
}

static bool decode(rx_arena *arena, rx_text encoded, rx_text *text) {
    char *bytes = RX_NEW_ARRAY(arena, char, encoded.length + 1);
    *text = (rx_text){bytes, 0};
    for (size_t i = 0; i < encoded.length; i++) {
        char byte = encoded.data[i];
        if (byte == '%') {
            int high = i + 2 < encoded.length ? rx_hex_digit((uint8_t)encoded.data[i + 1]) : -1;
            int low = high < 0 ? -1 : rx_hex_digit((uint8_t)encoded.data[i + 2]);
            if (low < 0) {
                return false;
            }
            byte = (char)(high << 4 | low);
            i += 2;
        }
        bytes[text->length++] = byte;
    }
    return true;
}

bool rx_lock_read_text(rx_arena *arena, const rx_value *value, rx_text *text) {
    if (rx_value_is(value, RX_VALUE_MAP)) {
        const rx_value *encoded = rx_value_get(value, ENCODED_KEY);
        return rx_value_count(value) == 1 && rx_value_is(encoded, RX_VALUE_STRING) &&
               decode(arena, rx_value_text(encoded), text);
    }
    *text = rx_text_copy(arena,
                         rx_value_is(value, RX_VALUE_NULL) ? rx_text_of("") : rx_value_text(value));
    return !rx_value_is(value, RX_VALUE_LIST);
}
