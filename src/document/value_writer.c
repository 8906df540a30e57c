#include "document/value_writer.h"

#include "document/json_writer.h"

/* The digits of a large integer must survive, so a number stays as written wherever JSON lets it.
 */
static bool is_plain_number(rx_text text) {
    size_t start = rx_text_starts_with(text, "-");
    size_t at = rx_text_skip(text, start, RX_DIGITS);
    if (at == start || (text.data[start] == '0' && at > start + 1)) {
        return false;
    }
    if (at + 1 < text.length && text.data[at] == '.') {
        size_t end = rx_text_skip(text, at + 1, RX_DIGITS);
        at = end > at + 1 ? end : at;
    }
    return at == text.length || text.data[at] == 'e' || text.data[at] == 'E';
}

static bool write_number(rx_buffer *out, const rx_value *value) {
    double number = 0;
    if (!rx_value_number(value, &number)) {
        return false;
    }
    if (is_plain_number(rx_value_text(value))) {
        rx_buffer_add(out, rx_value_text(value));
    } else {
        rx_buffer_format(out, "%.15g", number);
    }
    return true;
}

static bool write_collection(rx_buffer *out, const rx_value *value, size_t most_bytes) {
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    bool written = true;
    rx_buffer_add_byte(out, is_map ? '{' : '[');
    for (size_t i = 0; written && i < rx_value_count(value); i++) {
        rx_buffer_add_string(out, i ? "," : "");
        if (is_map) {
            written = !rx_value_is(rx_value_key_at(value, i), RX_VALUE_UNKNOWN);
            rx_json_text(out, rx_value_name_at(value, i));
            rx_buffer_add_byte(out, ':');
        }
        written = written && rx_json_value(out, rx_value_at(value, i), most_bytes);
    }
    rx_buffer_add_byte(out, is_map ? '}' : ']');
    return written;
}

bool rx_json_value(rx_buffer *out, const rx_value *value, size_t most_bytes) {
    switch (out->length > most_bytes ? RX_VALUE_UNKNOWN : rx_value_kind_of(value)) {
    case RX_VALUE_NULL:
        rx_buffer_add_string(out, "null");
        return true;
    case RX_VALUE_BOOLEAN:
        rx_buffer_add_string(out, rx_value_is_true(value) ? "true" : "false");
        return true;
    case RX_VALUE_NUMBER:
        return write_number(out, value);
    case RX_VALUE_STRING:
        rx_json_text(out, rx_value_text(value));
        return true;
    case RX_VALUE_UNKNOWN:
        return false;
    default:
        return write_collection(out, value, most_bytes);
    }
}
