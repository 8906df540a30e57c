/* Finds a `prefixItems` that a backend reads in a draft that lacks it. There `items` speaks of all
 * items, and the backend spares the first ones. */
#include "schema/place.h"

void rx_find_early_tuples(rx_walk *walk, const rx_place *place, const rx_treatment *treatment) {
    const rx_schema *schema = place->schema;
    const rx_schema *items =
        rx_schema_get(schema, RX_KW_PREFIX_ITEMS) ? rx_schema_child(schema, RX_KW_ITEMS) : NULL;
    if (!walk->inspection.rules->has_early_tuples || schema->resource->draft >= RX_DRAFT_2020 ||
        !items || !(treatment->types & RX_TYPE_ARRAY) ||
        !rx_keyword_counts(&walk->inspection, schema, RX_KW_ITEMS) ||
        !rx_enforced_value(treatment, schema, RX_KW_PREFIX_ITEMS)) {
        return;
    }
    size_t count = rx_schema_count(schema, RX_KW_PREFIX_ITEMS);
    rx_inspection *in = rx_inspection_begin(&walk->inspection, count);
    size_t index = 0;
    while (index < count &&
           rx_schema_implies(in, rx_schema_at(schema, RX_KW_PREFIX_ITEMS, index), items)) {
        index++;
    }
    if (index == count) {
        return;
    }
    const rx_value *array = rx_array_of(in, schema, NULL, count);
    bool is_witness = array && rx_is_valid(in, items, rx_value_at(array, index)) == RX_NO &&
                      rx_is_emitted_under(in, schema, treatment, array) == RX_YES;
    rx_note_remark(
        walk, place, rx_schema_key(schema, RX_KW_ITEMS),
        (rx_remark){RX_RULE_IGNORED_KEYWORD, RX_STATUS_IGNORED, RX_SEVERITY_WARNING,
                    .effect = "ignores a part of 'items'",
                    .reason = "it spares those of 'prefixItems', which the schema's draft lacks",
                    .help = "name draft 2020-12 in $schema", .kind = RX_WITNESS_GAINED,
                    .witness = is_witness ? rx_instance_text(in, array) : NULL});
}
