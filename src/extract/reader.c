#include "extract/reader.h"

#include <stdio.h>

#include "base/suggest.h"
#include "extract/announce.h"
#include "extract/negation.h"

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

static bool is_first_report(rx_reading *reading, const rx_entry *entry, const rx_value *written) {
    uintptr_t key[] = {rx_value_offset(written),
                       reading->enclosing ? rx_value_offset(reading->enclosing) : 0,
                       entry->schema ? rx_value_offset(entry->schema) : 0,
                       entry->context,
                       entry->narrowing_widens,
                       (uintptr_t)entry->source,
                       entry->remark ? rx_text_hash(rx_text_of(entry->remark->message)) : 0};
    /* Under a legacy field a server may not have judged it, so it is reported again under another.
     */
    rx_text place = {(const char *)key, sizeof key};
    bool is_legacy = rx_is_legacy_field(entry->constraint->field);
    if (rx_text_map_get(&reading->reported, place)) {
        return false;
    }
    return rx_text_map_put(reading->arena, &reading->reported, place, is_legacy ? NULL : reading) ||
           !is_legacy;
}

static void hand_over(rx_reading *reading, rx_entry entry, const rx_value *written) {
    entry.constraint = rx_current_constraint(reading);
    entry.written = written;
    entry.enclosing = reading->enclosing;
    entry.narrowing_widens |=
        entry.context == RX_CONTEXT_PATTERN_PROPERTIES || rx_is_negated(reading, &entry);
    if (reading->in_code && !is_first_report(reading, &entry, written)) {
        return;
    }
    entry.pattern = rx_value_text(written);
    entry.file = reading->file;
    entry.notation = reading->notation;
    /* The program may give any schema to Pydantic or jsonschema, and from any of its files. */
    if (reading->notation == RX_NOTATION_PYTHON && entry.context != RX_CONTEXT_REGEX &&
        !entry.validator.dialect) {
        entry.validator.dialect = "python";
    }
    entry.may_repeat = reading->shares_values;
    entry.in_code = reading->in_code;
    entry.pointer = rx_buffer_text(&reading->pointer);
    reading->client->on_entry(reading->client->user, &entry);
}

void rx_reading_emit(rx_reading *reading, rx_entry entry, const rx_value *written) {
    if (reading->open && reading->open->constraint.kind == RX_CONSTRAINT_SCHEMA) {
        hand_over(reading, entry, written);
        return;
    }
    bool is_regex = entry.context == RX_CONTEXT_REGEX;
    rx_open_constraint open = {
        .constraint = {.kind = is_regex ? RX_CONSTRAINT_REGEX : RX_CONSTRAINT_SCHEMA,
                       .value = written,
                       .is_lone_pattern = true,
                       .context = entry.context,
                       .siblings = entry.schema,
                       .is_model_field = entry.is_model_field,
                       .model = entry.model}};
    rx_open(reading, &open, &entry);
    hand_over(reading, entry, written);
    rx_close(reading, &open);
}

void rx_tell_error(const rx_inventory_client *client, const rx_input_error *error) {
    if (client->on_error) {
        client->on_error(client->user, error);
    }
}

void rx_tell_file(const rx_inventory_client *client, bool recognised,
                  const rx_input_error *skipped) {
    if (client->on_file) {
        client->on_file(client->user, recognised, skipped);
    }
}

void rx_reading_error(rx_reading *reading, size_t offset, const char *format, ...) {
    if (reading->enclosing) {
        rx_span inner = {(uint32_t)offset, (uint32_t)offset};
        offset =
            rx_value_locate(reading->enclosing, rx_source_file_text(reading->file), inner).start;
    }
    rx_arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    rx_input_error error = {rx_source_file_name(reading->file),
                            rx_source_file_position(reading->file, offset),
                            rx_vformat(&scratch, format, arguments)};
    va_end(arguments);
    rx_tell_error(reading->client, &error);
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
