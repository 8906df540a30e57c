/* For a service that wants a `type` in every schema, and `items` in every list. */
#include "adapt/service.h"

static rx_types types_among(const rx_tree *values) {
    rx_types types = 0;
    for (size_t i = 0; i < values->members.count; i++) {
        types |= rx_type_of_tree(rx_tree_at(values, i));
    }
    return types & RX_TYPE_FRACTION ? types | RX_TYPE_INTEGER : types;
}

static rx_mending add_type(rx_adapter *a, rx_tree *schema) {
    const rx_tree *listed = rx_listed_values(a, schema);
    if (rx_tree_count(listed)) {
        rx_record(a, schema, RX_EDIT_PRESERVES, "gave it the type of its values");
        rx_tree_set(a->arena, schema, "type", rx_new_type(a, types_among(listed)));
        return RX_MENDED_ON_TOP;
    }
    if (schema->guard || rx_find_tangle(a, schema).schema) {
        return RX_TANGLED;
    }
    if (!rx_may_force(a, RX_STAGE_TYPES)) {
        return RX_MENDED_LATER;
    }
    rx_types evident = rx_evident_types(a, schema);
    rx_record(a, schema, RX_EDIT_NARROWS,
              evident ? "gave it the type that its keywords speak of"
                      : "takes only a string, a number, a boolean or null now, as a schema for "
                        "any value is refused");
    rx_types scalars = RX_TYPE_ANY & ~(rx_types)(RX_TYPE_ARRAY | RX_TYPE_OBJECT);
    rx_tree_set(a->arena, schema, "type", rx_new_type(a, evident ? evident : scalars));
    return RX_MENDED_ON_TOP;
}

rx_mending rx_mend_type(rx_adapter *a, const rx_schema_fault *fault, const rx_keyword_case *step) {
    rx_tree *schema = fault->schema;
    if (schema->kind == RX_VALUE_BOOLEAN && !rx_tree_is_false(schema)) {
        rx_record(a, schema, RX_EDIT_PRESERVES, "became an object without keywords");
        rx_replace_tree(schema, rx_new_map(&a->maker));
        return RX_MENDED;
    }
    if (!rx_tree_get(schema, "type") && rx_passes_with(step, schema, "type", "\"string\"")) {
        return add_type(a, schema);
    }
    if (rx_takes_anything(a, rx_tree_get(schema, "items")) &&
        !rx_tree_is(rx_tree_get(schema, "items"), RX_VALUE_MAP) && !rx_has_unevaluated(a, schema) &&
        !schema->counter && rx_passes_with(step, schema, "items", "{}")) {
        rx_record(a, schema, RX_EDIT_PRESERVES, "said that the items may be of any type");
        rx_tree_set(a->arena, schema, "items", rx_new_map(&a->maker));
        return RX_MENDED_ON_TOP;
    }
    return RX_NOT_ITS_FAULT;
}
