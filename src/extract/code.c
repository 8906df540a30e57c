#include "extract/code.h"

#include "extract/collect.h"
#include "extract/detect_schema.h"
#include "extract/json_string.h"
#include "extract/mentions.h"
#include "extract/request_keys.h"
#include "extract/schema.h"

void rx_code_read_schema(rx_reading *reading, const rx_value *schema) {
    rx_read_given_schema(reading, schema);
    rx_text written = rx_value_text(schema);
    if (rx_value_is(schema, RX_VALUE_UNKNOWN) && rx_mentions_constraint(written)) {
        rx_code_add_pattern(reading, schema, RX_CONTEXT_SCHEMA, NULL, NULL);
    } else if (rx_value_is(schema, RX_VALUE_UNKNOWN) && !reading->in_model_field) {
        rx_add_runtime_constraint(reading, RX_CONSTRAINT_SCHEMA, schema);
    }
}

/* Unlike a document, a program keeps schemas under keys of its own choosing. */
static void read_nested_schemas(rx_reading *reading, rx_marks *entered, const rx_value *value) {
    if (!rx_value_count(value) || !rx_marks_set(entered, value, 0)) {
        return;
    }
    if (rx_is_evident_schema(value)) {
        rx_read_unannounced_schema(reading, value);
        return;
    }
    for (size_t i = 0; i < rx_value_count(value); i++) {
        rx_text name = rx_value_name_at(value, i);
        size_t outer = rx_reading_enter(reading, value, i);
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
    rx_read_constraints(reading, literal);
    read_nested_schemas(reading, &(rx_marks){.arena = &scratch}, literal);
    rx_arena_free(&scratch);
}

void rx_code_read_string(rx_reading *reading, const rx_value *string, bool is_parsed) {
    rx_text text = rx_value_text(string);
    if (rx_is_object_string(string) && (rx_mentions_schema(text) || rx_mentions_constraint(text)) &&
        (is_parsed || rx_is_json_string(string))) {
        rx_read_json_string(reading, string, RX_CONSTRAINT_SCHEMA, rx_code_read_literal);
    }
}

void rx_code_note_fragment(rx_reading *reading, size_t offset) {
    rx_text_map_put(reading->arena, &reading->fragments, RX_BYTES_OF(offset), reading);
}

void rx_code_note_literal_name(rx_reading *reading, rx_text name) {
    rx_text_map_put(reading->arena, &reading->literal_names, name, reading);
}

void rx_code_add_pattern(rx_reading *reading, const rx_value *written, rx_context context,
                         const char *source, const rx_lost_flags *lost_flags) {
    rx_entry entry = {.context = context, .lost_flags = lost_flags};
    entry.source =
        source ? rx_reading_dialect(reading, rx_text_of(source), rx_value_offset(written)) : NULL;
    if (!source || entry.source) {
        rx_add_pattern(reading, entry, written);
    }
}
