/* Tells the schemas and requests among a program's literals from its other data. */
#include "inventory/announce.h"
#include "inventory/code.h"
#include "inventory/constraints.h"
#include "inventory/evidence.h"
#include "inventory/mentions.h"

void rx_code_read_schema(rx_reading *reading, const rx_value *schema) {
    rx_read_given_schema(reading, schema, NULL);
    rx_text written = rx_value_text(schema);
    if (rx_value_is(schema, RX_VALUE_UNKNOWN) && rx_mentions_constraint(written)) {
        rx_code_emit(reading, schema, RX_CONTEXT_SCHEMA, NULL, NULL);
    } else if (rx_value_is(schema, RX_VALUE_UNKNOWN) && rx_is_legacy_field(reading->field)) {
        rx_announce(reading, RX_CONSTRAINT_SCHEMA, schema);
    }
}

/* Unlike a document, a program keeps schemas under keys of its own choosing. */
static void read_nested_schemas(rx_reading *reading, rx_marks *entered, const rx_value *value) {
    if (!rx_value_count(value) || !rx_marks_set(entered, value, 0)) {
        return;
    }
    if (rx_is_evident_schema(value)) {
        rx_read_unannounced_schema(reading, value, NULL);
        return;
    }
    for (size_t i = 0; i < rx_value_count(value); i++) {
        bool is_map = rx_value_is(value, RX_VALUE_MAP);
        rx_text name = is_map ? rx_value_text(rx_value_key_at(value, i)) : rx_text_of("");
        size_t outer =
            is_map ? rx_reading_enter_key(reading, name) : rx_reading_enter_index(reading, i);
        if (RX_TEXT_IS_ANY(name, "guided_json", "json_schema") &&
            rx_value_is(rx_value_at(value, i), RX_VALUE_UNKNOWN)) {
            reading->field = rx_field_of(reading, rx_value_key_at(value, i));
            rx_code_read_schema(reading, rx_value_at(value, i));
            reading->field = (rx_request_field){0};
        } else if (!RX_TEXT_IS_ANY(name, "const", "enum", "example", "examples") &&
                   !rx_describes_tool_result(value, name)) {
            read_nested_schemas(reading, entered, rx_value_at(value, i));
        }
        rx_reading_leave(reading, outer);
    }
}

void rx_code_read_literal(rx_reading *reading, const rx_value *literal) {
    rx_arena scratch = {0};
    rx_read_constraints(reading, literal, NULL);
    read_nested_schemas(reading, &(rx_marks){.arena = &scratch}, literal);
    rx_arena_free(&scratch);
}
