/* Tells that two schemas assert the same, keyword by keyword, wherever their references lead. */
#include "schema/search.h"

enum { OUTLINE_DEPTH = 3 };
enum { NOT_COMPARED, ALIKE, UNLIKE };

static bool are_alike(rx_solver *s, const rx_schema *a, const rx_schema *b);

static const rx_value *counted(rx_solver *s, const rx_schema *schema, rx_keyword keyword) {
    return rx_keyword_counts(&s->in, schema, keyword) ? rx_schema_get(schema, keyword) : NULL;
}

static bool are_equal(rx_solver *s, const rx_value *a, const rx_value *b) {
    s->in.steps = s->steps;
    bool equal = a == b || rx_values_equal(&s->in, a, b);
    s->steps = s->in.steps;
    return equal;
}

static bool parts_are_alike(rx_solver *s, const rx_schema *a, const rx_schema *b) {
    /* `dependencies` has lists of names among its schemas. */
    if (a && b && rx_value_is(a->value, RX_VALUE_LIST)) {
        return are_equal(s, a->value, b->value);
    }
    return are_alike(s, a, b);
}

static bool keywords_are_alike(rx_solver *s, const rx_schema *a, const rx_schema *b,
                               rx_keyword keyword) {
    const rx_value *x = counted(s, a, keyword);
    const rx_value *y = counted(s, b, keyword);
    if (!x || !y) {
        return x == y;
    }
    if (rx_keywords[keyword].kind == RX_KEYWORD_REFERENCE) {
        return keyword == RX_KW_REF && are_alike(s, rx_schema_target(a), rx_schema_target(b));
    }
    if (!rx_holds_schemas(keyword)) {
        return are_equal(s, x, y);
    }
    if (rx_schema_child(a, keyword) || rx_schema_child(b, keyword)) {
        return are_alike(s, rx_schema_child(a, keyword), rx_schema_child(b, keyword));
    }
    size_t count = rx_schema_count(a, keyword);
    bool alike = count == rx_schema_count(b, keyword);
    for (size_t i = 0; alike && i < count; i++) {
        if (rx_holds_map(keyword)) {
            rx_text name = rx_schema_name_at(a, keyword, i);
            alike = rx_schema_named(a, keyword, rx_schema_name_at(b, keyword, i)) &&
                    parts_are_alike(s, rx_schema_named(a, keyword, name),
                                    rx_schema_named(b, keyword, name));
        } else {
            alike = are_alike(s, rx_schema_at(a, keyword, i), rx_schema_at(b, keyword, i));
        }
    }
    return alike;
}

static bool objects_are_alike(rx_solver *s, const rx_schema *a, const rx_schema *b) {
    bool alike = true;
    for (size_t i = 0; alike && i < b->count; i++) {
        alike = !counted(s, b, b->members[i].keyword) || counted(s, a, b->members[i].keyword);
    }
    for (size_t i = 0; alike && i < a->count; i++) {
        alike = keywords_are_alike(s, a, b, a->members[i].keyword);
    }
    return alike;
}

/* A pair is taken to be alike while it is compared, which ends the cycles of references. If it is
 * not, what was concluded in the meantime is taken back. */
static bool are_alike(rx_solver *s, const rx_schema *a, const rx_schema *b) {
    if (!a || !b || !rx_schema_is_object(a) || !rx_schema_is_object(b)) {
        return (rx_allows_anything(a) && rx_allows_anything(b)) ||
               (rx_schema_is_false(a) && rx_schema_is_false(b));
    }
    if (a == b || s->depth >= RX_MAX_SCHEMA_DEPTH || !rx_spend(s, 1)) {
        return a == b;
    }
    size_t pair[] = {rx_value_offset(a->value), (uintptr_t)a->resource, rx_value_offset(b->value),
                     (uintptr_t)b->resource};
    uint8_t *known = rx_text_map_get(&s->likeness, RX_BYTES_OF(pair));
    if (!known) {
        known = RX_NEW(&s->arena, uint8_t);
        rx_text_map_put(&s->arena, &s->likeness, RX_BYTES_OF(pair), known);
    }
    if (*known != NOT_COMPARED) {
        return *known == ALIKE;
    }
    size_t first = s->assumed_alike.count;
    *known = ALIKE;
    RX_PUSH(&s->arena, s->assumed_alike, known);
    s->depth++;
    bool alike = objects_are_alike(s, a, b);
    s->depth--;
    while (!alike && s->assumed_alike.count > first) {
        *s->assumed_alike.items[--s->assumed_alike.count] = NOT_COMPARED;
    }
    *known = alike ? ALIKE : UNLIKE;
    return alike;
}

static uint32_t mix(uint64_t a, uint64_t b) {
    return rx_hash_finish(rx_hash_add(rx_hash_add(1, a), b));
}

static uint32_t outline_of(rx_solver *s, const rx_schema *schema, size_t depth);

/* Numbers have many spellings, so of data only a string or the first of a list counts. */
static uint32_t outline_of_data(const rx_value *value) {
    if (rx_value_is(value, RX_VALUE_LIST) && rx_value_count(value)) {
        value = rx_value_at(value, 0);
    }
    return rx_value_is(value, RX_VALUE_STRING) ? rx_text_hash(rx_value_text(value)) : 0;
}

static uint32_t outline_of_keyword(rx_solver *s, const rx_schema *schema, rx_keyword keyword,
                                   size_t depth) {
    if (keyword == RX_KW_REF) {
        return outline_of(s, rx_schema_target(schema), depth);
    }
    if (!rx_holds_schemas(keyword)) {
        return outline_of_data(rx_schema_get(schema, keyword));
    }
    uint32_t sum = outline_of(s, rx_schema_child(schema, keyword), depth);
    for (size_t i = 0; i < rx_schema_count(schema, keyword); i++) {
        sum += mix(rx_holds_map(keyword) ? rx_text_hash(rx_schema_name_at(schema, keyword, i)) : i,
                   outline_of(s, rx_schema_at(schema, keyword, i), depth));
    }
    return sum;
}

static uint32_t outline_of(rx_solver *s, const rx_schema *schema, size_t depth) {
    if (!depth || !rx_schema_is_object(schema)) {
        return 0;
    }
    size_t key[] = {rx_value_offset(schema->value), (uintptr_t)schema->resource, depth};
    uint32_t *known = rx_text_map_get(&s->outlines, RX_BYTES_OF(key));
    if (!known) {
        known = RX_NEW(&s->arena, uint32_t);
        for (size_t i = 0; i < schema->count; i++) {
            rx_keyword keyword = schema->members[i].keyword;
            if (rx_keyword_counts(&s->in, schema, keyword)) {
                *known += mix(keyword, outline_of_keyword(s, schema, keyword, depth - 1));
            }
        }
        rx_text_map_put(&s->arena, &s->outlines, RX_BYTES_OF(key), known);
    }
    return *known;
}

uint32_t rx_claim_outline(rx_solver *s, rx_claim claim) {
    if (claim.keyword) {
        return mix(claim.keyword, outline_of_data(claim.value));
    }
    return s->compares ? outline_of(s, claim.schema, OUTLINE_DEPTH) : 0;
}

bool rx_claims_clash(rx_solver *s, rx_claim a, rx_claim b) {
    if (a.is_negated == b.is_negated || a.keyword != b.keyword || a.route || b.route || a.part ||
        b.part) {
        return false;
    }
    if (!a.keyword) {
        return a.schema == b.schema || (s->compares && are_alike(s, a.schema, b.schema));
    }
    if (!rx_holds_schemas(a.keyword)) {
        /* A reference, and a flag of draft 4, depend on where they stand. */
        bool is_flag = a.keyword != RX_KW_UNIQUE_ITEMS && rx_value_is(a.value, RX_VALUE_BOOLEAN);
        return !rx_is_in_place(a.keyword) && !is_flag && are_equal(s, a.value, b.value);
    }
    if (!s->compares ||
        RX_KEYWORD_IS_ANY(a.keyword, RX_KW_ADDITIONAL_PROPERTIES, RX_KW_UNEVALUATED_PROPERTIES,
                          RX_KW_ITEMS, RX_KW_ADDITIONAL_ITEMS, RX_KW_UNEVALUATED_ITEMS)) {
        return false;
    }
    bool is_condition = a.keyword == RX_KW_IF;
    return keywords_are_alike(s, a.schema, b.schema, a.keyword) &&
           ((!is_condition && a.keyword != RX_KW_CONTAINS) ||
            (keywords_are_alike(s, a.schema, b.schema,
                                is_condition ? RX_KW_THEN : RX_KW_MIN_CONTAINS) &&
             keywords_are_alike(s, a.schema, b.schema,
                                is_condition ? RX_KW_ELSE : RX_KW_MAX_CONTAINS)));
}
