/* Chooses the rule for what a hosted service refuses. */
#include "adapt/service.h"

#include "base/memory.h"

rx_mending rx_mend_refusal(rx_adapter *a, const rx_schema_fault *fault) {
    static rx_service_rule *const rules[] = {rx_mend_top, rx_mend_notation, rx_mend_type,
                                             rx_mend_object, rx_mend_limit};
    const rx_keyword_case *step = rx_refusing_case(fault);
    rx_mending mending = RX_NOT_ITS_FAULT;
    for (size_t i = 0; i < RX_COUNT(rules) && mending == RX_NOT_ITS_FAULT; i++) {
        a->maker.cause = fault->schema->parts;
        mending = rules[i](a, fault, step);
    }
    return mending;
}

static rx_schema_fault first_of(const rx_adapter *a, rx_tree *schema, const char *const *keys) {
    while (*keys && !rx_keyword_of(a, schema, rx_keyword_named(rx_text_of(*keys)))) {
        keys++;
    }
    return (rx_schema_fault){.schema = *keys ? schema : NULL,
                             .keyword = rx_text_of(*keys ? *keys : "")};
}

rx_schema_fault rx_find_tangle(const rx_adapter *a, rx_tree *schema) {
    rx_schema_fault found =
        first_of(a, schema,
                 RX_NAMES("allOf", "$ref", "oneOf", "anyOf", "not", "if", "dependencies",
                          "dependentRequired", "dependentSchemas", "unevaluatedProperties",
                          "patternProperties"));
    for (rx_tree *outer = rx_schema_around(schema); outer; outer = rx_schema_around(outer)) {
        if (rx_tree_get(outer, "allOf") || rx_count_constraints(a, outer) > 1) {
            found = first_of(a, outer, RX_NAMES("allOf", "oneOf", "anyOf"));
        }
    }
    return found;
}
