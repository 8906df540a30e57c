/* Holds an instance to a schema: as a validator does, or as the backend does, which heeds only the
 * keywords that it enforces. It serves to find witnesses, so it may always answer "unsure". */
#include "schema/inspection.h"

typedef struct {
    rx_inspection *in;
    const rx_value *schema, *instance;
    const rx_treatment *treatment; /* NULL for a validator */
} check;

static rx_answer both(rx_answer a, rx_answer b) {
    return a < b ? a : b;
}

static rx_answer opposite(rx_answer answer) {
    return (rx_answer)(RX_YES - answer);
}

static rx_answer passes(const check *c, const rx_value *schema, const rx_value *instance) {
    return (c->treatment ? rx_is_emitted : rx_is_valid)(c->in, schema, instance);
}

static rx_regard regard(const check *c, const char *keyword) {
    return c->treatment ? rx_regard_of(c->treatment, rx_text_of(keyword)) : RX_ENFORCED;
}

/* The value of a keyword that counts here; NULL if there is none. */
static const rx_value *heeded(const check *c, const char *keyword) {
    return regard(c, keyword) >= RX_PARTLY_ENFORCED ? rx_value_get(c->schema, keyword) : NULL;
}

static const rx_dialect *reader_of(const check *c) {
    return c->treatment ? c->in->target : c->in->query->source;
}

static rx_answer count_is_within(const size_t answers[RX_YES + 1], double min, double max) {
    double sure = (double)answers[RX_YES];
    double possible = sure + (double)answers[RX_UNSURE];
    if (possible < min || sure > max) {
        return RX_NO;
    }
    return sure >= min && possible <= max ? RX_YES : RX_UNSURE;
}

static rx_answer meets_branches(const check *c, rx_text keyword, const rx_value *list) {
    size_t answers[RX_YES + 1] = {0};
    bool needs_all = rx_text_is(keyword, "allOf");
    bool is_exclusive = rx_text_is(keyword, "oneOf") && regard(c, "oneOf") == RX_ENFORCED;
    for (size_t i = 0; i < rx_value_count(list) && c->in->steps; i++) {
        answers[passes(c, rx_value_at(list, i), c->instance)]++;
        if (needs_all ? answers[RX_NO] > 0 : answers[RX_YES] > is_exclusive) {
            break;
        }
    }
    double all = (double)rx_value_count(list);
    return count_is_within(answers, needs_all ? all : 1, is_exclusive ? 1 : all);
}

static rx_answer meets_contains(const check *c, const rx_value *schema) {
    size_t answers[RX_YES + 1] = {0};
    for (size_t i = 0; i < rx_value_count(c->instance); i++) {
        answers[passes(c, schema, rx_value_at(c->instance, i))]++;
    }
    double min = 1;
    double max = (double)rx_value_count(c->instance);
    rx_value_number(rx_value_get(c->schema, "minContains"), &min);
    rx_value_number(rx_value_get(c->schema, "maxContains"), &max);
    return count_is_within(answers, min, max);
}

static size_t tuple_length(const check *c) {
    const rx_value *tuple = heeded(c, "prefixItems");
    tuple = tuple ? tuple : heeded(c, "items");
    return rx_value_is(tuple, RX_VALUE_LIST) ? rx_value_count(tuple) : 0;
}

static rx_answer meets_items(const check *c, const rx_value *value) {
    bool is_tuple = rx_value_is(value, RX_VALUE_LIST);
    rx_answer answer = RX_YES;
    for (size_t i = is_tuple ? 0 : tuple_length(c);
         i < rx_value_count(c->instance) && (!is_tuple || i < rx_value_count(value)); i++) {
        answer = both(answer, passes(c, is_tuple ? rx_value_at(value, i) : value,
                                     rx_value_at(c->instance, i)));
    }
    return answer;
}

/* What the subschemas of patternProperties say of one member. Sets `*is_claimed`. */
static rx_answer meets_patterns(const check *c, size_t member, rx_answer *is_claimed) {
    const rx_value *map = heeded(c, "patternProperties");
    rx_text key = rx_value_text(rx_value_key_at(c->instance, member));
    rx_answer answer = RX_YES;
    *is_claimed = RX_NO;
    for (size_t i = 0; rx_value_is(map, RX_VALUE_MAP) && i < rx_value_count(map); i++) {
        rx_answer applies =
            rx_matches(c->in, reader_of(c), rx_value_text(rx_value_key_at(map, i)), key);
        *is_claimed = applies > *is_claimed ? applies : *is_claimed;
        if (applies != RX_NO) {
            rx_answer met = passes(c, rx_value_at(map, i), rx_value_at(c->instance, member));
            answer = both(answer, met == RX_NO ? opposite(applies) : met);
        }
    }
    return answer;
}

static const rx_value *declaration_of(const check *c, const rx_value *map, size_t member) {
    return rx_member_named(&c->in->index->resolver, map,
                           rx_value_text(rx_value_key_at(c->instance, member)));
}

static rx_answer member_meets(const check *c, rx_text keyword, const rx_value *value, size_t i) {
    const rx_value *declared = declaration_of(c, heeded(c, "properties"), i);
    const rx_value *member = rx_value_at(c->instance, i);
    rx_answer is_claimed = RX_NO;
    if (rx_text_is(keyword, "properties")) {
        return declared ? passes(c, declared, member) : RX_YES;
    }
    /* What is partly enforced spares the declared members. */
    if (declared && regard(c, rx_find_assertion(keyword)->name) == RX_PARTLY_ENFORCED) {
        return RX_YES;
    }
    if (rx_text_is(keyword, "propertyNames")) {
        return c->treatment ? RX_UNSURE
                            : rx_is_valid(c->in, value, rx_value_key_at(c->instance, i));
    }
    if (rx_text_starts_with(keyword, "dependen")) {
        const rx_value *dependent = declaration_of(c, value, i);
        return dependent && !rx_value_is(dependent, RX_VALUE_LIST)
                   ? passes(c, dependent, c->instance)
                   : RX_YES;
    }
    rx_answer by_patterns = meets_patterns(c, i, &is_claimed);
    if (rx_text_is(keyword, "patternProperties")) {
        return by_patterns;
    }
    rx_answer answer = declared || is_claimed == RX_YES ? RX_YES : passes(c, value, member);
    return answer == RX_NO && is_claimed == RX_UNSURE ? RX_UNSURE : answer;
}

static rx_answer meets_members(const check *c, rx_text keyword, const rx_value *value) {
    rx_answer answer = rx_text_is(keyword, "dependencies")
                           ? rx_meets_data(c->in, NULL, c->schema, keyword, c->instance)
                           : RX_YES;
    for (size_t i = 0; answer != RX_NO && i < rx_value_count(c->instance); i++) {
        answer = both(answer, member_meets(c, keyword, value, i));
    }
    return answer;
}

static rx_answer meets_condition(const check *c, const rx_value *condition) {
    rx_answer holds = passes(c, condition, c->instance);
    const rx_value *branch = rx_value_get(c->schema, holds == RX_YES ? "then" : "else");
    if (holds == RX_UNSURE) {
        return RX_UNSURE;
    }
    return branch ? passes(c, branch, c->instance) : RX_YES;
}

static rx_answer meets_in_place(const check *c, rx_text keyword, const rx_value *value) {
    if (rx_text_is(keyword, "$ref")) {
        rx_link link = rx_follow(c->in, value);
        bool is_lost = c->treatment && !rx_backend_follows(c->in, value, link);
        return link.schema && !is_lost ? passes(c, link.schema, c->instance) : RX_UNSURE;
    }
    if (rx_text_is(keyword, "not")) {
        return opposite(passes(c, value, c->instance));
    }
    if (rx_text_is(keyword, "if")) {
        return meets_condition(c, value);
    }
    return rx_text_ends_with(keyword, "Of") ? meets_branches(c, keyword, value) : RX_YES;
}

/* Only the declared ones are required where that keyword is partly enforced. */
static rx_answer has_declared_members(const check *c, const rx_value *names) {
    /* A backend may still insist on some member. */
    const rx_value *declared = heeded(c, "properties");
    if (declared && rx_value_count(declared) > 0 && rx_value_count(c->instance) == 0) {
        return RX_UNSURE;
    }
    for (size_t i = 0; i < rx_value_count(names); i++) {
        rx_text name = rx_value_text(rx_value_at(names, i));
        if (declared && rx_declaration_of(c->in, c->schema, name) &&
            !rx_value_get(c->instance, rx_text_copy(c->in->arena, name).data)) {
            return RX_NO;
        }
    }
    return RX_YES;
}

static bool has_applicators(const rx_value *schema) {
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        const rx_assertion_keyword *keyword =
            rx_find_assertion(rx_value_text(rx_value_key_at(schema, i)));
        if (keyword && keyword->is_in_place) {
            return true;
        }
    }
    return false;
}

static rx_answer meets(const check *c, const rx_assertion_keyword *keyword) {
    rx_text name = rx_text_of(keyword->name);
    const rx_value *value = rx_value_get(c->schema, keyword->name);
    if (!(keyword->types & rx_type_of(c->instance)) || rx_asserts_nothing(c->schema, keyword)) {
        return RX_YES;
    }
    if (rx_value_is(value, RX_VALUE_UNKNOWN) ||
        (rx_text_starts_with(name, "unevaluated") && has_applicators(c->schema))) {
        return RX_UNSURE;
    }
    if (rx_text_is(name, "required") && regard(c, "required") == RX_PARTLY_ENFORCED) {
        return has_declared_members(c, value);
    }
    if (keyword->content == RX_HOLDS_DATA) {
        return rx_meets_data(c->in, reader_of(c), c->schema, name, c->instance);
    }
    if (keyword->types == RX_TYPE_OBJECT) {
        return meets_members(c, name, value);
    }
    if (keyword->types == RX_TYPE_ARRAY) {
        return rx_text_is(name, "contains") ? meets_contains(c, value) : meets_items(c, value);
    }
    return meets_in_place(c, name, value);
}

/* A closed reading emits nothing that the schema does not describe. */
static rx_answer is_described(const check *c) {
    if (rx_value_is(c->instance, RX_VALUE_LIST)) {
        bool is_open = heeded(c, "items") || heeded(c, "unevaluatedItems");
        return is_open || rx_value_count(c->instance) == tuple_length(c) ? RX_YES : RX_NO;
    }
    rx_answer answer = RX_YES;
    for (size_t i = 0; i < rx_value_count(c->instance); i++) {
        rx_answer is_claimed = RX_YES;
        if (!declaration_of(c, heeded(c, "properties"), i)) {
            meets_patterns(c, i, &is_claimed);
        }
        answer = both(answer, is_claimed);
    }
    return answer;
}

static rx_answer meets_all(const check *c) {
    if (!rx_inspection_enter(c->in)) {
        return RX_UNSURE;
    }
    rx_answer answer = c->treatment && c->treatment->closed ? is_described(c) : RX_YES;
    for (size_t i = 0; answer != RX_NO && i < rx_value_count(c->schema); i++) {
        const rx_assertion_keyword *keyword =
            rx_find_assertion(rx_value_text(rx_value_key_at(c->schema, i)));
        bool counts = keyword && (c->treatment || keyword->since <= c->in->draft);
        if (counts && regard(c, keyword->name) >= RX_PARTLY_ENFORCED) {
            answer = both(answer, meets(c, keyword));
        }
    }
    c->in->depth--;
    return c->in->steps ? answer : RX_UNSURE;
}

rx_answer rx_is_valid(rx_inspection *inspection, const rx_value *schema, const rx_value *instance) {
    if (rx_value_is(schema, RX_VALUE_BOOLEAN)) {
        return rx_value_is_true(schema) ? RX_YES : RX_NO;
    }
    return rx_value_is(schema, RX_VALUE_MAP)
               ? meets_all(&(check){inspection, schema, instance, NULL})
               : RX_UNSURE;
}

rx_answer rx_meets_keyword(rx_inspection *inspection, const rx_value *schema, rx_text keyword,
                           const rx_value *instance) {
    rx_answer answer =
        meets(&(check){inspection, schema, instance, NULL}, rx_find_assertion(keyword));
    return inspection->steps ? answer : RX_UNSURE;
}

rx_answer rx_is_emitted_under(rx_inspection *inspection, const rx_value *schema,
                              const rx_treatment *treatment, const rx_value *instance) {
    for (size_t i = 0; i < treatment->hits.count; i++) {
        const rx_keyword_case *step = treatment->hits.items[i].step;
        if (rx_case_rejects(step) ||
            (step->fault == RX_CASE_BROKEN_JSON && !step->witness && !step->under.count)) {
            return RX_NO;
        }
    }
    return treatment->types & rx_type_of(instance)
               ? meets_all(&(check){inspection, schema, instance, treatment})
               : RX_NO;
}

rx_answer rx_is_emitted(rx_inspection *inspection, const rx_value *schema,
                        const rx_value *instance) {
    if (!rx_value_is(schema, RX_VALUE_MAP)) {
        return rx_is_valid(inspection, schema, instance);
    }
    rx_arena scratch = {0};
    rx_treatments treatments = rx_treat(inspection, &scratch, schema, NULL);
    rx_answer answer = RX_NO;
    for (size_t i = 0; answer != RX_YES && i < treatments.count; i++) {
        rx_answer own = rx_is_emitted_under(inspection, schema, &treatments.items[i], instance);
        answer = own > answer ? own : answer;
    }
    rx_arena_free(&scratch);
    return answer;
}
