/* Asks the cases of a profile about variants of a schema. */
#include "adapt/service.h"
#include "document/document.h"
#include "document/json_writer.h"

static bool holds_on(const rx_keyword_case *step, rx_text json, rx_types types) {
    rx_arena scratch = {0};
    const rx_value *value = rx_read_one_json(&scratch, json);
    bool holds = !value || rx_condition_holds(&step->condition, value, NULL, NULL);
    /* A profile may run its cases once for each type of a list. */
    for (const char *const *name = RX_NAMES("string", "number", "array", "object");
         !holds && *name && types != RX_TYPE_ANY; name++) {
        rx_types named = rx_types_named(rx_text_of(*name));
        holds =
            (types & named) == named && rx_condition_holds(&step->condition, value, *name, NULL);
    }
    rx_arena_free(&scratch);
    return holds;
}

/* Lists and maps below `levels` are written empty. */
static void write_outline(rx_buffer *out, const rx_tree *node, size_t levels) {
    bool is_map = node->kind == RX_VALUE_MAP;
    if (!is_map && node->kind != RX_VALUE_LIST) {
        rx_write_tree(out, node, RX_TREE_TO_JUDGE);
        return;
    }
    rx_buffer_add_byte(out, is_map ? '{' : '[');
    for (size_t i = 0; levels && i < node->members.count; i++) {
        rx_buffer_add_string(out, i ? "," : "");
        if (is_map) {
            rx_json_text(out, rx_tree_members(node)[i].key);
            rx_buffer_add_byte(out, ':');
        }
        write_outline(out, rx_tree_at(node, i), levels - 1);
    }
    rx_buffer_add_byte(out, is_map ? '}' : ']');
}

/* A condition sees the names of a map of schemas, and the keywords of other subschemas. */
static size_t levels_seen(rx_text key) {
    rx_keyword keyword = rx_keyword_named(key);
    return rx_holds_map(keyword) ? 1 : rx_holds_schemas(keyword) ? 3 : SIZE_MAX;
}

/* With `is_alone`, `key` is all that is kept. */
static bool variant_passes(const rx_keyword_case *step, const rx_tree *schema, const char *key,
                           const char *json, bool is_alone) {
    if (!step || schema->kind != RX_VALUE_MAP) {
        return false;
    }
    rx_buffer text = {0};
    rx_buffer_add_byte(&text, '{');
    for (size_t i = 0; i < schema->members.count; i++) {
        if ((key && rx_text_is(rx_tree_members(schema)[i].key, key)) == is_alone) {
            rx_json_text(&text, rx_tree_members(schema)[i].key);
            rx_buffer_add_byte(&text, ':');
            write_outline(&text, rx_tree_at(schema, i),
                          levels_seen(rx_tree_members(schema)[i].key));
            rx_buffer_add_byte(&text, ',');
        }
    }
    if (json) {
        rx_buffer_format(&text, "\"%s\":%s,", key, json);
    }
    text.length -= text.length > 1;
    rx_buffer_add_byte(&text, '}');
    bool has_type = !key || (strcmp(key, "type") == 0) == is_alone;
    bool holds =
        holds_on(step, rx_buffer_text(&text), has_type ? rx_types_of(schema) : RX_TYPE_ANY);
    rx_buffer_free(&text);
    return !holds;
}

bool rx_passes_with(const rx_keyword_case *step, const rx_tree *schema, const char *key,
                    const char *json) {
    return variant_passes(step, schema, key, json, false);
}

bool rx_passes_with_only(const rx_keyword_case *step, const rx_tree *schema, const char *key) {
    return variant_passes(step, schema, key, NULL, true);
}

bool rx_case_holds(const rx_keyword_case *step, const rx_tree *schema) {
    return !variant_passes(step, schema, NULL, NULL, false);
}

const rx_keyword_case *rx_refusing_case(const rx_schema_fault *fault) {
    const rx_keyword_rules *rules = fault->service->keywords;
    for (size_t i = 0; rules && i < rules->cases.count; i++) {
        const rx_keyword_case *step = &rules->cases.items[i];
        if (rx_case_rejects(step) && step->reason && strstr(fault->message, step->reason) &&
            rx_case_holds(step, fault->schema)) {
            return step;
        }
    }
    return NULL;
}

bool rx_some_target_closes_objects(const rx_adapter *a) {
#define OBJECT                                                                                     \
    "{\"type\":\"object\",\"properties\":{\"a\":{\"type\":\"string\"}},\"required\":[\"a\"]"
    rx_dialects targets = a->options->check.targets;
    for (size_t i = 0; i < targets.count; i++) {
        const rx_keyword_rules *rules = targets.items[i]->keywords;
        for (size_t j = 0; rules && j < rules->cases.count; j++) {
            const rx_keyword_case *step = &rules->cases.items[j];
            if (rx_case_rejects(step) && holds_on(step, rx_text_of(OBJECT "}"), RX_TYPE_OBJECT) &&
                !holds_on(step, rx_text_of(OBJECT ",\"additionalProperties\":false}"),
                          RX_TYPE_OBJECT)) {
                return true;
            }
        }
    }
    return false;
}
