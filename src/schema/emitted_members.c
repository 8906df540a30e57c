/* Reasons about the names that the objects of a backend can have. */
#include "base/memory.h"
#include "schema/inspection.h"

enum { MOST_PAIRED_BRANCHES = 50 };

static bool may_have_under(rx_inspection *in, const rx_schema *schema,
                           const rx_treatment *treatment, rx_text name) {
    static const rx_keyword lists[] = {RX_KW_ALL_OF, RX_KW_ANY_OF, RX_KW_ONE_OF};
    if (rx_enforced_value(treatment, schema, RX_KW_PROPERTIES) &&
        rx_schema_named(schema, RX_KW_PROPERTIES, name)) {
        return true;
    }
    if (rx_enforced_value(treatment, schema, RX_KW_REF)) {
        return rx_may_have_member(in, rx_backend_link(in, schema).schema, name);
    }
    for (size_t k = 0; k < RX_COUNT(lists); k++) {
        bool found = false;
        size_t count =
            rx_enforced_value(treatment, schema, lists[k]) ? rx_schema_count(schema, lists[k]) : 0;
        for (size_t i = 0; !found && i < count; i++) {
            found = rx_may_have_member(in, rx_schema_at(schema, lists[k], i), name);
        }
        if (count) {
            return found;
        }
    }
    bool is_open = !treatment->closed;
    for (size_t i = 0; !is_open && rx_enforced_value(treatment, schema, RX_KW_PATTERN_PROPERTIES) &&
                       i < rx_schema_count(schema, RX_KW_PATTERN_PROPERTIES);
         i++) {
        is_open = rx_matches(in, in->target, rx_schema_name_at(schema, RX_KW_PATTERN_PROPERTIES, i),
                             name) != RX_NO;
    }
    return is_open && treatment->types & RX_TYPE_OBJECT;
}

bool rx_may_have_member(rx_inspection *in, const rx_schema *schema, rx_text name) {
    if (!rx_schema_is_object(schema) || !rx_inspection_enter(in)) {
        return !rx_schema_is_false(schema);
    }
    rx_treatments treatments = rx_treatments_of(in, schema);
    bool found = false;
    for (size_t i = 0; !found && i < treatments.count; i++) {
        found = may_have_under(in, schema, &treatments.items[i], name);
    }
    in->depth--;
    return found;
}

/* Whether `wanted` takes only objects with a member that the backend never emits for `schema`. */
static bool lacks_required(rx_inspection *in, const rx_schema *schema, const rx_schema *wanted) {
    if (!rx_schema_is_object(wanted) || !rx_inspection_enter(in)) {
        return false;
    }
    const rx_value *names = rx_keyword_counts(in, wanted, RX_KW_REQUIRED)
                                ? rx_schema_get(wanted, RX_KW_REQUIRED)
                                : NULL;
    bool lacks = lacks_required(in, schema, rx_schema_target(wanted));
    for (size_t i = 0; !lacks && rx_value_is(names, RX_VALUE_LIST) && i < rx_value_count(names);
         i++) {
        lacks = !rx_may_have_member(in, schema, rx_value_text(rx_value_at(names, i)));
    }
    for (size_t i = 0; !lacks && i < rx_schema_count(wanted, RX_KW_ALL_OF); i++) {
        lacks = lacks_required(in, schema, rx_schema_at(wanted, RX_KW_ALL_OF, i));
    }
    in->depth--;
    return lacks;
}

static bool never_meets(rx_inspection *in, const rx_schema *schema, const rx_schema *other) {
    rx_inspection_begin(in, 0);
    rx_types shared = rx_types_emitted_for(in, schema) & rx_types_allowed_by(in, other).possible;
    return !shared || (shared == RX_TYPE_OBJECT && lacks_required(in, schema, other)) ||
           rx_exclude_each_other(in, schema, other);
}

bool rx_emits_one_branch(rx_inspection *inspection, const rx_schema *schema) {
    size_t count = rx_schema_count(schema, RX_KW_ONE_OF);
    bool holds = count <= MOST_PAIRED_BRANCHES;
    for (size_t i = 0; holds && i < count * count; i++) {
        holds = i / count == i % count ||
                never_meets(inspection, rx_schema_at(schema, RX_KW_ONE_OF, i / count),
                            rx_schema_at(schema, RX_KW_ONE_OF, i % count));
    }
    return holds;
}
