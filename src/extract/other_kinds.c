#include "extract/other_kinds.h"

#include <string.h>

#include "base/memory.h"
#include "document/document.h"
#include "extract/collect.h"
#include "extract/detect_schema.h"
#include "extract/grammar.h"
#include "extract/json_string.h"
#include "extract/schema.h"

bool rx_option_kind(rx_text name, rx_constraint_kind *kind) {
    static const struct {
        const char *name;
        rx_constraint_kind kind;
    } options[] = {{"choice", RX_CONSTRAINT_CHOICE},
                   {"json_object", RX_CONSTRAINT_JSON_OBJECT},
                   {"grammar", RX_CONSTRAINT_GRAMMAR},
                   {"ebnf", RX_CONSTRAINT_GRAMMAR},
                   {"structural_tag", RX_CONSTRAINT_STRUCTURAL_TAG}};
    if (rx_text_starts_with(name, "guided_")) {
        name = rx_text_slice(name, strlen("guided_"), name.length);
    }
    for (size_t i = 0; i < RX_COUNT(options); i++) {
        if (rx_text_is(name, options[i].name)) {
            *kind = options[i].kind;
            return true;
        }
    }
    return false;
}

static void read_parts(rx_reading *reading, rx_marks *entered, const rx_value *value) {
    if (!rx_value_count(value) || !rx_marks_set(entered, value, 0)) {
        return;
    }
    for (size_t i = 0; i < rx_value_count(value); i++) {
        const rx_value *part = rx_value_at(value, i);
        rx_text name = rx_value_name_at(value, i);
        size_t outer = rx_reading_enter(reading, value, i);
        if (RX_TEXT_IS_ANY(name, "schema", "json_schema")) {
            rx_read_given_schema(reading, part);
        } else if (rx_text_is(name, "grammar") && rx_value_is(part, RX_VALUE_STRING)) {
            rx_read_grammar_parts(reading, part);
        } else if (!rx_text_is(name, "pattern") || !rx_has_type(value, "regex")) {
            read_parts(reading, entered, part);
        } else if (rx_reading_expect(reading, "pattern", part, RX_VALUE_STRING)) {
            rx_add_pattern(reading, (rx_entry){.comment = rx_value_get(value, "$comment")}, part);
        }
        rx_reading_leave(reading, outer);
    }
}

void rx_read_structural_tag(rx_reading *reading, const rx_value *tag, const rx_entry *owner) {
    rx_open_constraint open = {.constraint = {.kind = RX_CONSTRAINT_STRUCTURAL_TAG, .value = tag}};
    rx_arena scratch = {0};
    rx_open_constraint_at(reading, &open, owner);
    read_parts(reading, &(rx_marks){.arena = &scratch}, tag);
    rx_close_constraint(reading, &open);
    rx_arena_free(&scratch);
}

static void read_tag(rx_reading *reading, const rx_value *tag) {
    rx_read_structural_tag(reading, tag, NULL);
}

static bool has_shape(rx_constraint_kind kind, const rx_value *value) {
    switch (kind) {
    case RX_CONSTRAINT_CHOICE:
        return rx_value_is(value, RX_VALUE_LIST);
    case RX_CONSTRAINT_JSON_OBJECT:
        return rx_value_is_true(value) || rx_value_is(value, RX_VALUE_MAP) ||
               (rx_value_is(value, RX_VALUE_STRING) && rx_text_is(rx_value_text(value), "json"));
    case RX_CONSTRAINT_GRAMMAR:
        return rx_value_is(value, RX_VALUE_STRING);
    default:
        return rx_value_is(value, RX_VALUE_MAP) || rx_is_object_string(value);
    }
}

bool rx_read_other_kind(rx_reading *reading, rx_constraint_kind kind, const rx_value *value) {
    if (rx_value_is(value, RX_VALUE_UNKNOWN)) {
        rx_add_runtime_constraint(reading, kind, value);
    } else if (!has_shape(kind, value)) {
        return false;
    } else if (kind == RX_CONSTRAINT_GRAMMAR) {
        rx_read_grammar_string(reading, value, NULL);
    } else if (kind != RX_CONSTRAINT_STRUCTURAL_TAG) {
        rx_add_constraint(reading, (rx_constraint){.kind = kind, .value = value});
    } else if (rx_value_is(value, RX_VALUE_MAP)) {
        read_tag(reading, value);
    } else {
        rx_read_json_string(reading, value, kind, read_tag);
    }
    return true;
}
