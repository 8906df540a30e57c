#include "extract/reader.h"

#include "base/suggest.h"
#include "document/pointer.h"

size_t rx_reading_enter_key(rx_reading *reading, const char *key) {
    size_t entered = reading->pointer.length;
    rx_add_pointer_step(&reading->pointer, rx_text_of(key));
    return entered;
}

size_t rx_reading_enter(rx_reading *reading, const rx_value *collection, size_t index) {
    size_t entered = reading->pointer.length;
    rx_add_member_step(&reading->pointer, collection, index);
    return entered;
}

void rx_reading_leave(rx_reading *reading, size_t entered) {
    reading->pointer.length = entered;
    reading->pointer.data[entered] = '\0';
}

rx_values_checkpoint rx_checkpoint_values(const rx_reading *reading) {
    return (rx_values_checkpoint){reading->input->values, reading->input->items.count};
}

void rx_drop_unused_values(rx_reading *reading, rx_values_checkpoint checkpoint) {
    if (reading->input->items.count == checkpoint.item_count) {
        rx_arena_rewind(&reading->input->values, checkpoint.values);
    }
}

void rx_reading_error(rx_reading *reading, size_t offset, const char *format, ...) {
    if (reading->enclosing) {
        rx_span inner = {(uint32_t)offset, (uint32_t)offset};
        offset =
            rx_value_locate(reading->enclosing, rx_source_file_text(reading->file), inner).start;
    }
    rx_input *input = reading->input;
    va_list arguments;
    va_start(arguments, format);
    rx_input_error error = {rx_source_file_name(reading->file),
                            rx_source_file_position(reading->file, offset),
                            rx_vformat(&input->arena, format, arguments)};
    va_end(arguments);
    RX_PUSH(&input->arena, input->errors, error);
}

bool rx_reading_expect(rx_reading *reading, const char *name, const rx_value *value,
                       rx_value_kind kind) {
    if (rx_value_is(value, kind)) {
        return true;
    }
    if (reading->in_code || rx_value_is(value, RX_VALUE_UNKNOWN)) {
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

void rx_reading_unknown(rx_reading *reading, const char *what, const rx_value *name,
                        const char *const *known) {
    rx_buffer advice = {0};
    const char *suggestion = rx_closest(rx_value_text(name), known);
    if (suggestion) {
        rx_buffer_format(&advice, "did you mean '%s'?", suggestion);
    }
    for (size_t i = 0; !suggestion && known[i]; i++) {
        rx_buffer_format(&advice, "%s%s",
                         !i             ? "expected "
                         : known[i + 1] ? ", "
                                        : " or ",
                         known[i]);
    }
    rx_reading_error(reading, rx_value_offset(name), "unknown %s '%.*s'; %s", what,
                     RX_TEXT_ARGS(rx_value_text(name)), advice.data);
    rx_buffer_free(&advice);
}

bool rx_reading_check_keys(rx_reading *reading, const rx_value *map, const char *const *known) {
    bool valid = true;
    unsigned seen = 0;
    for (size_t i = 0; i < rx_value_count(map); i++) {
        const rx_value *key = rx_value_key_at(map, i);
        size_t index = 0;
        while (known[index] && !rx_text_is(rx_value_text(key), known[index])) {
            index++;
        }
        if (!known[index]) {
            rx_reading_unknown(reading, "key", key, known);
        } else if (seen & 1U << index) {
            rx_reading_error(reading, rx_value_offset(key), "'%s' is given twice", known[index]);
        } else {
            seen |= 1U << index;
            continue;
        }
        valid = false;
    }
    return valid;
}

const rx_dialect *rx_reading_dialect(rx_reading *reading, rx_text name, size_t offset) {
    const char *error = NULL;
    const rx_dialect *dialect = rx_finder_find(reading->finder, name, &error);
    if (!dialect) {
        rx_reading_error(reading, offset, "%s", error);
    }
    return dialect;
}
