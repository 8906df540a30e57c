/* Proves that whatever a backend emits for the branches of a schema meets a keyword beside them.
 * Of a branch it relies only on what the backend enforces, or on a repetition of that very keyword,
 * which the walk judges in its own place. */
#include "base/memory.h"
#include "document/number.h"
#include "schema/inspection.h"

typedef struct {
    rx_inspection *in;
    rx_table proved;
    const rx_schema *anything, *nothing; /* the schemas true and false */
} proof;

/* A keyword to be met by the values of some types. */
typedef struct {
    const rx_schema *schema;
    rx_keyword keyword;
    rx_types types;
    bool holds_source; /* the source is one of the branches of `schema` */
} goal;

/* A schema object that the backend emits values for. */
typedef struct {
    const rx_schema *schema;
    const rx_treatment *treatment;
} source;

static bool implies_keyword(proof *p, const rx_schema *schema, goal g);

static const rx_value *enforced(source s, rx_keyword keyword) {
    return rx_enforced_value(s.treatment, s.schema, keyword);
}

static bool implies_schema(proof *p, const rx_schema *schema, const rx_schema *wanted,
                           rx_types types) {
    if (!wanted || !rx_inspection_step(p->in)) {
        return false;
    }
    if (!rx_schema_is_object(wanted)) {
        return rx_schema_is_true(wanted) || rx_schema_is_false(schema);
    }
    for (size_t i = 0; i < wanted->count; i++) {
        rx_keyword keyword = wanted->members[i].keyword;
        if (rx_keywords[keyword].types && !rx_asserts_nothing(wanted, keyword) &&
            !implies_keyword(p, schema, (goal){wanted, keyword, types, false})) {
            return false;
        }
    }
    return true;
}

/* False if a part of it is an expression in source code. */
static bool is_written_out(rx_inspection *in, const rx_value *value) {
    if (rx_value_is(value, RX_VALUE_UNKNOWN) || !rx_inspection_enter(in)) {
        return false;
    }
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < rx_value_count(value); i++) {
        is_whole = is_written_out(in, rx_value_at(value, i));
    }
    in->depth--;
    return is_whole;
}

static bool agree_on(rx_inspection *in, const rx_schema *schema, goal g, rx_keyword keyword) {
    const rx_value *a = rx_schema_get(schema, keyword);
    const rx_value *b = rx_schema_get(g.schema, keyword);
    return a ? rx_values_equal(in, a, b) && is_written_out(in, a) : !b;
}

static bool repeats(rx_inspection *in, const rx_schema *schema, goal g) {
    /* The meaning of the first of each pair depends on the second. */
    static const rx_keyword companions[][2] = {
        {RX_KW_ADDITIONAL_ITEMS, RX_KW_ITEMS},
        {RX_KW_ADDITIONAL_PROPERTIES, RX_KW_PATTERN_PROPERTIES},
        {RX_KW_ADDITIONAL_PROPERTIES, RX_KW_PROPERTIES},
        {RX_KW_CONTAINS, RX_KW_MAX_CONTAINS},
        {RX_KW_CONTAINS, RX_KW_MIN_CONTAINS},
        {RX_KW_EXCLUSIVE_MAXIMUM, RX_KW_MAXIMUM},
        {RX_KW_EXCLUSIVE_MINIMUM, RX_KW_MINIMUM},
        {RX_KW_IF, RX_KW_ELSE},
        {RX_KW_IF, RX_KW_THEN},
        {RX_KW_ITEMS, RX_KW_PREFIX_ITEMS},
    };
    /* In another resource, the same references may mean other schemas. */
    bool is_same =
        schema != g.schema && rx_keyword_counts(in, schema, g.keyword) &&
        (schema->resource == g.schema->resource ||
         (!rx_holds_schemas(g.keyword) && !rx_is_in_place(g.keyword))) &&
        !RX_KEYWORD_IS_ANY(g.keyword, RX_KW_UNEVALUATED_ITEMS, RX_KW_UNEVALUATED_PROPERTIES) &&
        agree_on(in, schema, g, g.keyword);
    for (size_t i = 0; is_same && i < RX_COUNT(companions); i++) {
        is_same = g.keyword != companions[i][0] || agree_on(in, schema, g, companions[i][1]);
    }
    return is_same;
}

static bool value_meets(proof *p, const rx_value *value, goal g) {
    return is_written_out(p->in, value) &&
           (!(rx_type_of(value) & g.types) ||
            rx_meets_keyword(p->in, g.schema, g.keyword, value) == RX_YES);
}

/* Where there are few enough values to try each. */
static bool by_values(proof *p, source s, goal g) {
    if (enforced(s, RX_KW_CONST)) {
        return value_meets(p, enforced(s, RX_KW_CONST), g);
    }
    const rx_value *listed = g.types & ~(RX_TYPE_NULL | RX_TYPE_BOOLEAN) || enforced(s, RX_KW_ENUM)
                                 ? enforced(s, RX_KW_ENUM)
                                 : rx_instance_of(p->in, "[null,true,false]");
    bool holds = rx_value_is(listed, RX_VALUE_LIST);
    for (size_t i = 0; holds && i < rx_value_count(listed); i++) {
        holds = value_meets(p, rx_value_at(listed, i), g);
    }
    return holds;
}

static bool by_branches(proof *p, source s, goal g) {
    static const rx_keyword lists[] = {RX_KW_ALL_OF, RX_KW_ANY_OF, RX_KW_ONE_OF};
    bool holds =
        enforced(s, RX_KW_REF) && implies_keyword(p, rx_backend_link(p->in, s.schema).schema, g);
    for (size_t k = 0; !holds && k < RX_COUNT(lists); k++) {
        size_t count = enforced(s, lists[k]) ? rx_schema_count(s.schema, lists[k]) : 0;
        bool needs_each = k > 0;
        holds = needs_each && count;
        for (size_t i = 0; holds == needs_each && i < count && p->in->steps; i++) {
            holds = implies_keyword(p, rx_schema_at(s.schema, lists[k], i), g);
        }
    }
    return holds;
}

static bool by_bounds(source s, goal g) {
    static const struct {
        rx_keyword inclusive, exclusive;
        int sign;
    } bounds[] = {
        {RX_KW_MINIMUM, RX_KW_EXCLUSIVE_MINIMUM, 1},
        {RX_KW_MAXIMUM, RX_KW_EXCLUSIVE_MAXIMUM, -1},
        {RX_KW_MIN_LENGTH, RX_KW_NONE, 1},
        {RX_KW_MAX_LENGTH, RX_KW_NONE, -1},
        {RX_KW_MIN_ITEMS, RX_KW_NONE, 1},
        {RX_KW_MAX_ITEMS, RX_KW_NONE, -1},
        {RX_KW_MIN_PROPERTIES, RX_KW_NONE, 1},
        {RX_KW_MAX_PROPERTIES, RX_KW_NONE, -1},
    };
    rx_number wanted;
    rx_number own;
    if (!rx_number_of(rx_schema_get(g.schema, g.keyword), &wanted)) {
        return false;
    }
    for (size_t i = 0; i < RX_COUNT(bounds); i++) {
        bool is_exclusive = g.keyword == bounds[i].exclusive;
        if (is_exclusive || g.keyword == bounds[i].inclusive) {
            return (rx_number_of(enforced(s, bounds[i].inclusive), &own) &&
                    rx_number_compare(&own, &wanted) * bounds[i].sign >= is_exclusive) ||
                   (rx_number_of(enforced(s, bounds[i].exclusive), &own) &&
                    rx_number_compare(&own, &wanted) * bounds[i].sign >= 0);
        }
    }
    bool holds = false;
    return g.keyword == RX_KW_MULTIPLE_OF && rx_number_of(enforced(s, g.keyword), &own) &&
           rx_number_divides(&wanted, &own, &holds) && holds;
}

static bool by_required(proof *p, source s, const rx_value *names) {
    bool needs_declaration = rx_enforcement_of(s.treatment, RX_KW_REQUIRED) != RX_ENFORCED;
    bool holds = enforced(s, RX_KW_REQUIRED) && rx_value_is(names, RX_VALUE_LIST);
    for (size_t i = 0; holds && i < rx_value_count(names); i++) {
        rx_text name = rx_value_text(rx_value_at(names, i));
        holds =
            is_written_out(p->in, rx_value_at(names, i)) && rx_schema_requires(s.schema, name) &&
            (!needs_declaration ||
             (enforced(s, RX_KW_PROPERTIES) && rx_schema_named(s.schema, RX_KW_PROPERTIES, name)));
    }
    return holds;
}

static bool asserts_only_type(const rx_schema *schema) {
    for (size_t i = 0; i < schema->count; i++) {
        if (rx_keywords[schema->members[i].keyword].types &&
            schema->members[i].keyword != RX_KW_TYPE) {
            return false;
        }
    }
    return true;
}

/* The schema of the members or items that the source does not list. A backend that closes other
 * objects and arrays may still take a bare type for any value of it. */
static const rx_schema *rest_of(proof *p, source s, rx_keyword keyword, rx_keyword unevaluated) {
    if (enforced(s, keyword)) {
        return rx_schema_child(s.schema, keyword);
    }
    bool is_closed =
        s.treatment->closed && !enforced(s, unevaluated) && !asserts_only_type(s.schema);
    return is_closed ? p->nothing : p->anything;
}

static bool by_items(proof *p, source s, const rx_schema *wanted) {
    const rx_value *first = enforced(s, RX_KW_PREFIX_ITEMS);
    bool holds =
        !rx_value_is(first, RX_VALUE_UNKNOWN) &&
        implies_schema(p, rest_of(p, s, RX_KW_ITEMS, RX_KW_UNEVALUATED_ITEMS), wanted, RX_TYPE_ANY);
    for (size_t i = 0; holds && first && i < rx_value_count(first); i++) {
        holds =
            implies_schema(p, rx_schema_at(s.schema, RX_KW_PREFIX_ITEMS, i), wanted, RX_TYPE_ANY);
    }
    return holds;
}

static bool by_members(proof *p, source s, goal g) {
    const rx_value *value = rx_schema_get(g.schema, g.keyword);
    const rx_schema *wanted = rx_schema_child(g.schema, g.keyword);
    const rx_value *declared = enforced(s, RX_KW_PROPERTIES);
    const rx_schema *rest =
        rest_of(p, s, RX_KW_ADDITIONAL_PROPERTIES, RX_KW_UNEVALUATED_PROPERTIES);
    bool is_about_declared = g.keyword == RX_KW_PROPERTIES;
    /* A closed source has no other members, and often far fewer than the goal describes. */
    const rx_value *names = is_about_declared && !rx_schema_is_false(rest) ? value : declared;
    if (enforced(s, RX_KW_PATTERN_PROPERTIES) || enforced(s, RX_KW_PROPERTY_NAMES) ||
        (declared && !rx_value_is(declared, RX_VALUE_MAP)) ||
        (is_about_declared && !rx_value_is(value, RX_VALUE_MAP))) {
        return false;
    }
    bool holds = is_about_declared || implies_schema(p, rest, wanted, RX_TYPE_ANY);
    /* What a branch declares is evaluated. */
    if (g.holds_source && g.keyword == RX_KW_UNEVALUATED_PROPERTIES) {
        return holds;
    }
    for (size_t i = 0; holds && names && i < rx_value_count(names); i++) {
        rx_text key = rx_value_text(rx_value_key_at(names, i));
        const rx_schema *own = declared ? rx_schema_named(s.schema, RX_KW_PROPERTIES, key) : NULL;
        const rx_schema *asked = rx_schema_named(g.schema, RX_KW_PROPERTIES, key);
        holds = is_about_declared
                    ? !asked || implies_schema(p, own ? own : rest, asked, RX_TYPE_ANY)
                    : asked || implies_schema(p, own, wanted, RX_TYPE_ANY);
    }
    return holds;
}

/* For a goal that is itself made of schemas for the same instance. */
static bool by_parts(proof *p, source s, goal g) {
    if (g.keyword == RX_KW_REF) {
        return implies_schema(p, s.schema, rx_schema_target(g.schema), g.types);
    }
    if (!RX_KEYWORD_IS_ANY(g.keyword, RX_KW_ALL_OF, RX_KW_ANY_OF) ||
        !rx_value_is(rx_schema_get(g.schema, g.keyword), RX_VALUE_LIST)) {
        return false;
    }
    bool needs_each = g.keyword == RX_KW_ALL_OF;
    bool holds = needs_each;
    for (size_t i = 0;
         holds == needs_each && i < rx_schema_count(g.schema, g.keyword) && p->in->steps; i++) {
        holds = implies_schema(p, s.schema, rx_schema_at(g.schema, g.keyword, i), g.types);
    }
    return holds;
}

static bool by_own_keywords(proof *p, source s, goal g) {
    switch (g.keyword) {
    case RX_KW_REQUIRED:
        return by_required(p, s, rx_schema_get(g.schema, g.keyword));
    case RX_KW_ITEMS:
    case RX_KW_UNEVALUATED_ITEMS:
        return by_items(p, s, rx_schema_child(g.schema, g.keyword));
    case RX_KW_PROPERTIES:
    case RX_KW_ADDITIONAL_PROPERTIES:
    case RX_KW_UNEVALUATED_PROPERTIES:
        return by_members(p, s, g);
    default:
        return by_bounds(s, g) || by_parts(p, s, g);
    }
}

static bool implies_under(proof *p, source s, goal g) {
    g.types &= rx_keywords[g.keyword].types & rx_emitted_types(p->in, s.schema, s.treatment);
    if (g.keyword == RX_KW_TYPE) {
        return is_written_out(p->in, rx_schema_get(g.schema, RX_KW_TYPE)) &&
               !(g.types & ~rx_declared_types(g.schema));
    }
    return !g.types || by_values(p, s, g) || by_branches(p, s, g) || by_own_keywords(p, s, g);
}

static bool implies_keyword(proof *p, const rx_schema *schema, goal g) {
    if (!rx_schema_is_object(schema)) {
        return rx_schema_is_false(schema);
    }
    /* The key of a keyword would not tell its schema, since YAML's merge keys share members. */
    rx_key key = {(uint32_t)rx_value_offset(schema->value),
                  (uint32_t)rx_value_offset(g.schema->value),
                  (g.keyword * (RX_TYPE_ANY + 1) + g.types) << 1 | g.holds_source};
    if (!rx_inspection_enter(p->in)) {
        return false;
    }
    bool holds = rx_table_get(&p->proved, key) || repeats(p->in, schema, g);
    if (!holds) {
        rx_arena scratch = {0};
        rx_treatments treatments = rx_treat(p->in, &scratch, schema, NULL);
        holds = true;
        for (size_t i = 0; holds && i < treatments.count; i++) {
            holds = implies_under(p, (source){schema, &treatments.items[i]}, g);
        }
        rx_arena_free(&scratch);
    }
    if (holds) {
        rx_table_put(&p->proved, key, 1);
    }
    p->in->depth--;
    return holds;
}

static proof start_proof(rx_inspection *in) {
    return (proof){
        .in = in, .anything = rx_boolean_schema(in, true), .nothing = rx_boolean_schema(in, false)};
}

bool rx_schema_implies(rx_inspection *inspection, const rx_schema *schema,
                       const rx_schema *wanted) {
    proof p = start_proof(inspection);
    bool holds = implies_schema(&p, schema, wanted, RX_TYPE_ANY);
    rx_table_free(&p.proved);
    return holds && inspection->steps > 0;
}

bool rx_branches_imply(rx_inspection *inspection, const rx_schema *schema,
                       const rx_treatment *treatment, rx_keyword keyword, rx_types types) {
    proof p = start_proof(inspection);
    bool holds = by_branches(&p, (source){schema, treatment}, (goal){schema, keyword, types, true});
    rx_table_free(&p.proved);
    return holds && inspection->steps > 0;
}
