#include "document/json_writer.h"

#include <string.h>

#include "base/utf8.h"

/* Beyond what JSON demands: controls that a terminal obeys, and what some tools take for a line
 * break. */
static bool needs_escape(uint32_t code_point) {
    return code_point < ' ' || (code_point >= 0x7F && code_point <= 0x9F) ||
           (code_point >= 0x2028 && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069) || rx_is_surrogate(code_point);
}

bool rx_opens_log_command(rx_text before) {
    return rx_text_ends_with(before, "##") || rx_text_ends_with(before, "##vso");
}

/* The end of the bytes from `offset` that are written as they are, wherever they stand. */
static size_t skip_plain(rx_text text, size_t offset) {
    for (; offset < text.length; offset++) {
        char byte = text.data[offset];
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\' || byte == '[') {
            break;
        }
    }
    return offset;
}

void rx_json_text(rx_buffer *out, rx_text text) {
    static const char special[] = "\"\\\n\r\t";
    static const char letters[] = "\"\\nrt";
    rx_buffer_add_byte(out, '"');
    for (size_t offset = 0; offset < text.length;) {
        size_t end = skip_plain(text, offset);
        if (end > offset) {
            rx_buffer_add(out, rx_text_slice(text, offset, end));
            offset = end;
            continue;
        }
        uint32_t code_point = rx_utf8_next(text, &offset);
        const char *found =
            code_point && code_point <= '\\' ? strchr(special, (int)code_point) : NULL;
        if (found) {
            rx_buffer_add(out, (rx_text){(char[]){'\\', letters[found - special]}, 2});
        } else if (needs_escape(code_point) ||
                   (code_point == '[' && rx_opens_log_command(rx_buffer_text(out)))) {
            rx_buffer_format(out, "\\u%04x", (unsigned)code_point);
        } else {
            rx_buffer_add_code_point(out, code_point);
        }
    }
    rx_buffer_add_byte(out, '"');
}

void rx_json_string(rx_buffer *out, const char *string) {
    if (string) {
        rx_json_text(out, rx_text_of(string));
    } else {
        rx_buffer_add_string(out, "null");
    }
}

void rx_json_next(rx_buffer *out) {
    char last = out->data[out->length - 1];
    rx_buffer_add_string(out, last == '{' || last == '[' ? "" : ", ");
}

void rx_json_open(rx_buffer *out, char bracket) {
    rx_json_next(out);
    rx_buffer_add_byte(out, bracket);
}

void rx_json_key(rx_buffer *out, const char *key) {
    rx_json_next(out);
    rx_json_string(out, key);
    rx_buffer_add_string(out, ": ");
}

void rx_json_text_member(rx_buffer *out, const char *key, rx_text value) {
    rx_json_key(out, key);
    rx_json_text(out, value);
}

void rx_json_string_member(rx_buffer *out, const char *key, const char *value) {
    rx_json_key(out, key);
    rx_json_string(out, value);
}

void rx_json_number_member(rx_buffer *out, const char *key, size_t value) {
    rx_json_key(out, key);
    rx_buffer_format(out, "%zu", value);
}

void rx_json_boolean_member(rx_buffer *out, const char *key, bool value) {
    rx_json_key(out, key);
    rx_buffer_add_string(out, value ? "true" : "false");
}

void rx_json_list_member(rx_buffer *out, const char *key) {
    rx_json_key(out, key);
    rx_buffer_add_byte(out, '[');
}

void rx_json_strings_member(rx_buffer *out, const char *key, const char *const *items,
                            size_t count) {
    rx_json_list_member(out, key);
    for (size_t i = 0; i < count; i++) {
        rx_json_next(out);
        rx_json_string(out, items[i]);
    }
    rx_buffer_add_byte(out, ']');
}
