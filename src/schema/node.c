/* The keywords and the edges of one node of the graph. */
#include "schema/graph.h"

bool rx_schema_is_true(const rx_schema *schema) {
    return schema && rx_value_is_true(schema->value);
}

bool rx_schema_is_false(const rx_schema *schema) {
    return schema && rx_value_is(schema->value, RX_VALUE_BOOLEAN) && !rx_schema_is_true(schema);
}

const rx_value *rx_schema_find(const rx_schema *schema, rx_keyword keyword) {
    for (size_t i = 0; i < schema->count; i++) {
        if (schema->members[i].keyword == keyword) {
            return rx_value_at(schema->value, schema->members[i].index);
        }
    }
    return NULL;
}

bool rx_schema_is_only_reference(const rx_schema *schema) {
    return schema && schema->resource->draft < RX_DRAFT_2019 && rx_schema_get(schema, RX_KW_REF);
}

const rx_schema *rx_schema_child(const rx_schema *schema, rx_keyword keyword) {
    const rx_value *value = rx_schema_get(schema, keyword);
    return rx_holds_map(keyword) || rx_value_is(value, RX_VALUE_LIST) ? NULL
                                                                      : rx_subschema(schema, value);
}

size_t rx_schema_count(const rx_schema *schema, rx_keyword keyword) {
    const rx_value *value = rx_schema_get(schema, keyword);
    return rx_value_is(value, rx_holds_map(keyword) ? RX_VALUE_MAP : RX_VALUE_LIST)
               ? rx_value_count(value)
               : 0;
}

const rx_schema *rx_schema_at(const rx_schema *schema, rx_keyword keyword, size_t index) {
    return rx_subschema(schema, rx_value_at(rx_schema_get(schema, keyword), index));
}

rx_text rx_schema_name_at(const rx_schema *schema, rx_keyword keyword, size_t index) {
    return rx_value_text(rx_value_key_at(rx_schema_get(schema, keyword), index));
}

const rx_schema *rx_schema_named(const rx_schema *schema, rx_keyword keyword, rx_text name) {
    const rx_value *map = rx_schema_get(schema, keyword);
    return map ? rx_subschema(schema, rx_member_named(&schema->resource->graph->lookup, map, name))
               : NULL;
}

const rx_schema *rx_schema_of_item(const rx_schema *schema, size_t index) {
    bool is_old = rx_value_is(rx_schema_get(schema, RX_KW_ITEMS), RX_VALUE_LIST);
    rx_keyword tuple = is_old ? RX_KW_ITEMS : RX_KW_PREFIX_ITEMS;
    return index < rx_schema_count(schema, tuple)
               ? rx_schema_at(schema, tuple, index)
               : rx_schema_child(schema, is_old ? RX_KW_ADDITIONAL_ITEMS : RX_KW_ITEMS);
}

bool rx_schema_requires(const rx_schema *schema, rx_text name) {
    const rx_value *names = rx_schema_get(schema, RX_KW_REQUIRED);
    return names && rx_item_spelled(&schema->resource->graph->lookup, names, name);
}

rx_link rx_schema_link(const rx_schema *schema, rx_keyword keyword) {
    const rx_value *reference = rx_schema_get(schema, keyword);
    return rx_value_is(reference, RX_VALUE_STRING)
               ? rx_resolve(schema->resource, rx_value_text(reference))
               : (rx_link){0};
}

const rx_schema *rx_schema_target(const rx_schema *schema) {
    return rx_schema_link(schema, RX_KW_REF).schema;
}
