#include "extract/detect_schema.h"

#include <string.h>
#include <strings.h>

#include "base/limits.h"
#include "base/memory.h"
#include "dialect/keywords.h"

/* Gemini writes types in capitals. */
static bool names_a_type(const rx_value *type) {
    static const char *const names[] = {"any",  "array",  "boolean", "integer",
                                        "null", "number", "object",  "string"};
    rx_text text = rx_value_text(type);
    for (size_t i = 0; rx_value_is(type, RX_VALUE_STRING) && i < RX_COUNT(names); i++) {
        if (text.length == strlen(names[i]) && strncasecmp(text.data, names[i], text.length) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_schema_type(const rx_value *type) {
    for (size_t i = 0; rx_value_is(type, RX_VALUE_LIST) && i < rx_value_count(type); i++) {
        if (names_a_type(rx_value_at(type, i))) {
            return true;
        }
    }
    return names_a_type(type);
}

static bool has_only_keywords(const rx_value *map) {
    for (size_t i = 0; i < rx_value_count(map); i++) {
        rx_text name = rx_value_name_at(map, i);
        if (rx_keyword_kind_of(name) == RX_KEYWORD_UNKNOWN && !rx_text_starts_with(name, "x-")) {
            return false;
        }
    }
    const rx_value *type = rx_value_get(map, "type");
    return !rx_value_is(type, RX_VALUE_STRING) || names_a_type(type);
}

static bool is_evident(const rx_value *value, size_t *budget);

/* `is_pure` says that the parent has only keywords, so that a child may be a bare pattern. */
static bool is_subschema(const rx_value *value, bool is_pure, size_t *budget) {
    return is_evident(value, budget) ||
           (is_pure && *budget && rx_value_is(value, RX_VALUE_MAP) && has_only_keywords(value));
}

static bool holds_subschema(const rx_value *holder, bool is_pure, size_t *budget) {
    for (size_t i = 0; i < rx_value_count(holder) && *budget; i++) {
        if (is_subschema(rx_value_at(holder, i), is_pure, budget)) {
            return true;
        }
    }
    return false;
}

/* Evidence that needs no look at subschemas. Any file may name the schema that it obeys. */
static bool speaks_for_itself(rx_text name, const rx_value *value) {
    if (rx_text_is(name, "$schema")) {
        return rx_text_contains(rx_value_text(value), "json-schema.org/");
    }
    if (rx_text_is(name, "type")) {
        return is_schema_type(value);
    }
    if (RX_TEXT_IS_ANY(name, "$ref", "$id")) {
        return rx_value_is(value, RX_VALUE_STRING);
    }
    return RX_TEXT_IS_ANY(name, "$defs", "patternProperties", "propertyNames") &&
           rx_value_is(value, RX_VALUE_MAP);
}

static bool leads_to_schema(rx_text name, const rx_value *value, bool is_pure, size_t *budget) {
    bool is_list = rx_value_is(value, RX_VALUE_LIST);
    switch (rx_keyword_kind_of(name)) {
    case RX_KEYWORD_PROPERTIES:
    case RX_KEYWORD_DEFINITIONS:
        return !is_list && holds_subschema(value, is_pure, budget);
    case RX_KEYWORD_IN_PLACE:
    case RX_KEYWORD_CHILD:
        if (is_list) {
            return RX_TEXT_IS_ANY(name, "allOf", "anyOf", "oneOf", "prefixItems") &&
                   holds_subschema(value, is_pure, budget);
        }
        return is_evident(value, budget);
    default:
        return false;
    }
}

static bool is_evident(const rx_value *value, size_t *budget) {
    *budget -= *budget > 0;
    if (!*budget || !rx_value_is(value, RX_VALUE_MAP)) {
        return false;
    }
    for (size_t i = 0; i < rx_value_count(value); i++) {
        if (speaks_for_itself(rx_value_name_at(value, i), rx_value_at(value, i))) {
            return true;
        }
    }
    bool is_pure = has_only_keywords(value);
    for (size_t i = 0; i < rx_value_count(value); i++) {
        if (leads_to_schema(rx_value_name_at(value, i), rx_value_at(value, i), is_pure, budget)) {
            return true;
        }
    }
    return false;
}

bool rx_is_evident_schema(const rx_value *value) {
    size_t budget = RX_MAX_EVIDENCE_VALUES;
    return is_evident(value, &budget);
}

bool rx_looks_like_schema(const rx_value *value) {
    if (!rx_value_is(value, RX_VALUE_MAP)) {
        return false;
    }
    /* The rules of many tools have an id, a description and a pattern. */
    const rx_value *id = rx_value_get(value, "id");
    bool is_a_rule = id && !strchr("#/", rx_value_text(id).length ? *rx_value_text(id).data : 0) &&
                     !rx_text_contains(rx_value_text(id), "://");
    return rx_is_evident_schema(value) ||
           (has_only_keywords(value) && !is_a_rule && !rx_value_get(value, "$schema"));
}

bool rx_keyword_constrains(rx_text name) {
    return rx_is_constraining(rx_keyword_named(name));
}

bool rx_has_only_definitions(const rx_value *map) {
    bool defines = false;
    for (size_t i = 0; i < rx_value_count(map); i++) {
        rx_text name = rx_value_name_at(map, i);
        if (rx_keyword_constrains(name)) {
            return false;
        }
        defines = defines || (rx_keyword_kind_of(name) == RX_KEYWORD_DEFINITIONS &&
                              rx_value_count(rx_value_at(map, i)));
    }
    return defines;
}

bool rx_is_whole_schema(const rx_value *map, bool in_code) {
    bool is_pure = has_only_keywords(map);
    if (rx_value_is(rx_value_get(map, "properties"), RX_VALUE_MAP) ||
        rx_has_only_definitions(map) || (!in_code && rx_value_get(map, "$schema"))) {
        return rx_is_evident_schema(map);
    }
    for (size_t i = 0; (is_pure || !in_code) && i < rx_value_count(map); i++) {
        rx_text name = rx_value_name_at(map, i);
        if (rx_keyword_constrains(name) &&
            !RX_TEXT_IS_ANY(name, "type", "extends", "format", "required")) {
            return true;
        }
    }
    return !in_code && is_pure && rx_is_evident_schema(map);
}

bool rx_starts_like_object(rx_text text) {
    size_t at = 0;
    while (at < text.length && strchr(" \t\r\n", text.data[at])) {
        at++;
    }
    return at < text.length && text.data[at] == '{';
}

bool rx_is_object_string(const rx_value *value) {
    return rx_value_is(value, RX_VALUE_STRING) && rx_starts_like_object(rx_value_text(value));
}

bool rx_has_type(const rx_value *map, const char *name) {
    const rx_value *type = rx_value_get(map, "type");
    return type && rx_text_is(rx_value_text(type), name);
}

bool rx_is_bnf_completion(const rx_value *map) {
    const rx_value *grammar = rx_value_get(map, "grammar");
    return rx_value_is(grammar, RX_VALUE_STRING) && rx_value_get(map, "prompt") &&
           rx_text_contains(rx_value_text(grammar), "::=");
}
