#include "inventory/reader.h"

#include <stdio.h>

size_t rx_reading_enter_key(rx_reading *reading, rx_text key) {
    size_t entered = reading->pointer.length;
    rx_buffer_add_byte(&reading->pointer, '/');
    size_t start = 0;
    for (size_t i = 0; i < key.length; i++) {
        if (key.data[i] == '~' || key.data[i] == '/') {
            rx_buffer_add(&reading->pointer, rx_text_slice(key, start, i));
            rx_buffer_add_string(&reading->pointer, key.data[i] == '~' ? "~0" : "~1");
            start = i + 1;
        }
    }
    rx_buffer_add(&reading->pointer, rx_text_slice(key, start, key.length));
    return entered;
}

size_t rx_reading_enter_index(rx_reading *reading, size_t index) {
    char digits[sizeof "18446744073709551615"];
    snprintf(digits, sizeof digits, "%zu", index);
    return rx_reading_enter_key(reading, rx_text_of(digits));
}

void rx_reading_leave(rx_reading *reading, size_t entered) {
    reading->pointer.length = entered;
    reading->pointer.data[entered] = '\0';
}

void rx_reading_emit(rx_reading *reading, rx_entry entry, const rx_value *written) {
    entry.pattern = rx_value_text(written);
    entry.file = reading->file;
    entry.written = written;
    entry.may_repeat = reading->shares_values;
    entry.in_code = reading->in_code;
    entry.pointer = rx_buffer_text(&reading->pointer);
    reading->client->on_entry(reading->client->user, &entry);
}

void rx_reading_error(rx_reading *reading, size_t offset, const char *format, ...) {
    rx_arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    rx_input_error error = {rx_source_file_name(reading->file),
                            rx_source_file_position(reading->file, offset),
                            rx_vformat(&scratch, format, arguments)};
    va_end(arguments);
    reading->client->on_error(reading->client->user, &error);
    rx_arena_free(&scratch);
}

bool rx_reading_expect(rx_reading *reading, const char *name, const rx_value *value,
                       rx_value_kind kind) {
    if (rx_value_is(value, kind)) {
        return true;
    }
    if (reading->in_code) {
        return kind == RX_VALUE_STRING && rx_value_is(value, RX_VALUE_UNKNOWN);
    }
    const char *advice = "";
    if (kind == RX_VALUE_STRING) {
        advice = rx_value_is(value, RX_VALUE_NULL) ? "; give a value, in quotes if it starts with #"
                                                   : "; put it in quotes";
    } else if (kind == RX_VALUE_LIST) {
        advice = "; write its items between [ and ]";
    }
    rx_reading_error(reading, rx_value_offset(value), "'%s' must be %s, not %s%s", name,
                     rx_value_kind_name(kind), rx_value_kind_name(rx_value_kind_of(value)), advice);
    return false;
}
