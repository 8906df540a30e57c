#include "extract/json_string.h"

#include <string.h>

#include "document/code_value.h"
#include "document/document.h"
#include "extract/collect.h"
#include "extract/detect_schema.h"

static bool is_empty_object(rx_text text) {
    size_t marks = 0;
    for (size_t i = 0; i < text.length; i++) {
        marks += !strchr(" \t\r\n", text.data[i]);
    }
    return marks == 2 && *text.data == '{';
}

static bool is_placeholder(rx_text text) {
    return text.length > 1 && *text.data && !is_empty_object(text) && strchr("{$<%", *text.data) &&
           !rx_text_contains(text, ":") && !rx_text_contains(text, "\"");
}

/* Nothing is known of its value, so no later stage takes it for a schema. */
static void add_faulty(rx_reading *reading, rx_arena *arena, const rx_value *string,
                       rx_constraint_kind kind, const rx_documents *documents) {
    rx_text source = rx_source_file_text(reading->file);
    uint32_t length = (uint32_t)rx_value_text(string).length;
    uint32_t offset = (uint32_t)documents->error_offset;
    rx_span whole = rx_value_locate(string, source, (rx_span){0, length});
    rx_constraint faulty = {.kind = kind,
                            .value = rx_code_scalar(arena, RX_VALUE_UNKNOWN, source, whole),
                            .json_error = documents->error,
                            .json_error_span =
                                rx_value_locate(string, source, (rx_span){offset, offset})};
    rx_add_constraint(reading, faulty);
}

void rx_read_json_string(rx_reading *reading, const rx_value *string, rx_constraint_kind kind,
                         rx_value_reader *read) {
    rx_text text = rx_value_text(string);
    if (reading->enclosing || is_placeholder(text)) {
        return;
    }
    rx_values_checkpoint checkpoint = rx_checkpoint_values(reading);
    rx_arena *arena = &reading->input->values;
    rx_documents documents = rx_read_strict_json(arena, text);
    if (documents.is_past_limit) {
        rx_reading_error(reading, rx_value_offset(string), "in the JSON that this string holds: %s",
                         documents.error);
    } else if (documents.error) {
        add_faulty(reading, arena, string, kind, &documents);
    } else {
        reading->enclosing =
            rx_value_with_landmarks(arena, string, rx_source_file_text(reading->file));
        read(reading, documents.roots.items[0]);
        reading->enclosing = NULL;
    }
    rx_drop_unused_values(reading, checkpoint);
}

bool rx_is_json_string(const rx_value *string) {
    rx_arena arena = {0};
    rx_documents documents = rx_read_strict_json(&arena, rx_value_text(string));
    bool is_json = !documents.error || documents.is_past_limit;
    rx_arena_free(&arena);
    return is_json;
}

bool rx_is_schema_string(const rx_value *value) {
    if (!rx_is_object_string(value)) {
        return false;
    }
    rx_arena arena = {0};
    rx_documents documents = rx_read_strict_json(&arena, rx_value_text(value));
    bool is_schema = documents.roots.count && rx_is_evident_schema(documents.roots.items[0]) &&
                     rx_is_whole_schema(documents.roots.items[0], false);
    rx_arena_free(&arena);
    return is_schema;
}
