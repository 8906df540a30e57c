/* The types that values of a schema can have, through its references and branches. Each object is
 * worked out once. In a circle, or too deep, any type is taken to be possible. */
#include "base/limits.h"
#include "base/memory.h"
#include "schema/inspection.h"

/* An entry of the table of types is KNOWN, and sets of types of TYPE_BITS each. */
enum { TYPE_BITS = 8, KNOWN = 1 << 3 * TYPE_BITS };
typedef enum { EMITTED, ALLOWED, ALLOWED_IF_MERGED } view;

typedef uint32_t lookup(rx_inspection *in, const rx_schema *schema);

static uint32_t remembered(rx_inspection *in, const rx_schema *schema, view which, lookup *find,
                           uint32_t unknown) {
    rx_key key = {(uint32_t)rx_value_offset(schema->value), which, 0};
    uint32_t found = rx_table_get(&in->types, key);
    if (!found && in->type_depth == RX_MAX_SCHEMA_DEPTH) {
        return unknown;
    }
    if (!found) {
        rx_table_put(&in->types, key, KNOWN | unknown);
        in->type_depth++;
        found = KNOWN | find(in, schema);
        in->type_depth--;
        rx_table_put(&in->types, key, found);
    }
    return found - KNOWN;
}

static uint32_t find_emitted(rx_inspection *in, const rx_schema *schema) {
    rx_arena scratch = {0};
    rx_treatments treatments = rx_treat(in, &scratch, schema, NULL);
    rx_types types = 0;
    for (size_t i = 0; i < treatments.count; i++) {
        types |= rx_emitted_types(in, schema, &treatments.items[i]);
    }
    rx_arena_free(&scratch);
    return types;
}

/* What leads to no schema is reported as such, and adds no type. */
rx_types rx_types_emitted_for(rx_inspection *in, const rx_schema *schema) {
    if (!rx_schema_is_object(schema)) {
        return rx_schema_is_true(schema) ? RX_TYPE_ANY : 0;
    }
    return remembered(in, schema, EMITTED, find_emitted, RX_TYPE_ANY);
}

static rx_types emitted_by_keyword(rx_inspection *in, const rx_schema *schema, rx_keyword keyword) {
    const rx_value *value = rx_schema_get(schema, keyword);
    if (keyword == RX_KW_REF) {
        const rx_schema *followed = rx_backend_link(in, schema).schema;
        return rx_types_emitted_for(in, followed ? followed : rx_schema_target(schema));
    }
    if (keyword == RX_KW_CONST) {
        return rx_type_of(value);
    }
    bool is_enum = keyword == RX_KW_ENUM;
    bool needs_all = keyword == RX_KW_ALL_OF;
    rx_types types = needs_all ? RX_TYPE_ANY : 0;
    for (size_t i = 0; i < rx_value_count(value); i++) {
        const rx_value *item = rx_value_at(value, i);
        rx_types own =
            is_enum ? rx_type_of(item) : rx_types_emitted_for(in, rx_subschema(schema, item));
        types = needs_all ? types & own : types | own;
    }
    return types;
}

rx_types rx_emitted_types(rx_inspection *inspection, const rx_schema *schema,
                          const rx_treatment *treatment) {
    static const rx_keyword keywords[] = {RX_KW_REF,    RX_KW_CONST,  RX_KW_ENUM,
                                          RX_KW_ALL_OF, RX_KW_ANY_OF, RX_KW_ONE_OF};
    rx_types types = treatment->types;
    for (size_t i = 0; i < RX_COUNT(keywords); i++) {
        if (rx_enforced_value(treatment, schema, keywords[i])) {
            types &= emitted_by_keyword(inspection, schema, keywords[i]);
        }
    }
    return types;
}

static rx_allowed_types just(rx_types types) {
    return (rx_allowed_types){types, types, types};
}

static rx_allowed_types in_both(rx_allowed_types a, rx_allowed_types b) {
    return (rx_allowed_types){a.possible & b.possible, (a.certain & b.open) | (a.open & b.certain),
                              a.open & b.open};
}

static rx_allowed_types in_some(rx_inspection *in, const rx_schema *schema, rx_keyword keyword) {
    rx_allowed_types all = just(rx_schema_get(schema, keyword) ? 0 : RX_TYPE_ANY);
    for (size_t i = 0; i < rx_schema_count(schema, keyword); i++) {
        rx_allowed_types own = rx_types_allowed_by(in, rx_schema_at(schema, keyword, i));
        all = (rx_allowed_types){all.possible | own.possible, all.certain | own.certain,
                                 all.open | own.open};
    }
    return all;
}

static rx_allowed_types by_constants(const rx_schema *schema) {
    const rx_value *constant = rx_constant_of(schema);
    const rx_value *listed = constant ? NULL : rx_schema_get(schema, RX_KW_ENUM);
    rx_types types = constant ? rx_type_of(constant) : 0;
    for (size_t i = 0; listed && i < rx_value_count(listed); i++) {
        types |= rx_type_of(rx_value_at(listed, i));
    }
    return constant || listed ? (rx_allowed_types){types, types, 0} : just(RX_TYPE_ANY);
}

static uint32_t find_allowed(rx_inspection *in, const rx_schema *schema) {
    rx_allowed_types types = rx_types_allowed_by(in, rx_schema_target(schema));
    if (rx_keyword_counts(in, schema, RX_KW_TYPE)) {
        types = in_both(in_both(just(rx_declared_types(schema)), by_constants(schema)), types);
        for (size_t i = 0; i < rx_schema_count(schema, RX_KW_ALL_OF); i++) {
            types = in_both(types, rx_types_allowed_by(in, rx_schema_at(schema, RX_KW_ALL_OF, i)));
        }
        types = in_both(types, in_some(in, schema, RX_KW_ANY_OF));
        types = in_both(types, in_some(in, schema, RX_KW_ONE_OF));
    }
    return types.possible | types.certain << TYPE_BITS | types.open << 2 * TYPE_BITS;
}

rx_allowed_types rx_types_allowed_by(rx_inspection *inspection, const rx_schema *schema) {
    if (!rx_schema_is_object(schema)) {
        return just(rx_schema_is_false(schema) ? 0 : RX_TYPE_ANY);
    }
    uint32_t sets =
        remembered(inspection, schema, inspection->merges_siblings ? ALLOWED_IF_MERGED : ALLOWED,
                   find_allowed, RX_TYPE_ANY);
    return (rx_allowed_types){sets & RX_TYPE_ANY, sets >> TYPE_BITS & RX_TYPE_ANY,
                              sets >> 2 * TYPE_BITS};
}
