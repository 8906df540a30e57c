/* Holds an instance to a schema: as a validator does, or as the backend does, which heeds only the
 * keywords that it enforces. It serves to find witnesses, so it may always answer "unsure". */
#include "document/number.h"
#include "schema/inspection.h"

typedef struct {
    rx_inspection *in;
    const rx_schema *schema;
    const rx_value *instance;
    const rx_treatment *treatment; /* NULL for a validator */
} check;

static rx_answer both(rx_answer a, rx_answer b) {
    return a < b ? a : b;
}

static rx_answer opposite(rx_answer answer) {
    return (rx_answer)(RX_YES - answer);
}

static bool merges(const check *c) {
    return c->treatment && (rx_schema_count(c->schema, RX_KW_ALL_OF) > 1 ||
                            rx_enforced_value(c->treatment, c->schema, RX_KW_PROPERTIES));
}

static rx_answer passes(const check *c, const rx_schema *schema, const rx_value *instance) {
    bool was_at_root = c->in->is_at_root;
    bool was_merged = c->in->may_be_merged;
    c->in->is_at_root &= instance == c->instance;
    c->in->may_be_merged = instance == c->instance && (was_merged || merges(c));
    rx_answer answer = (c->treatment ? rx_is_emitted : rx_is_valid)(c->in, schema, instance);
    c->in->is_at_root = was_at_root;
    c->in->may_be_merged = was_merged;
    return answer;
}

static rx_enforcement enforcement(const check *c, rx_keyword keyword) {
    return c->treatment ? rx_enforcement_of(c->treatment, keyword) : RX_ENFORCED;
}

/* The value of a keyword that counts here; NULL if there is none. */
static const rx_value *enforced(const check *c, rx_keyword keyword) {
    if (c->treatment) {
        return rx_enforced_value(c->treatment, c->schema, keyword);
    }
    bool is_in_draft = rx_keywords[keyword].since <= c->schema->resource->draft;
    return is_in_draft ? rx_schema_get(c->schema, keyword) : NULL;
}

static const rx_dialect *reader_of(const check *c) {
    return c->treatment ? c->in->target : c->in->query->source;
}

static rx_answer count_is_within(const size_t answers[RX_YES + 1], size_t min, size_t max) {
    size_t sure = answers[RX_YES];
    size_t possible = sure + answers[RX_UNSURE];
    if (possible < min || sure > max) {
        return RX_NO;
    }
    return sure >= min && possible <= max ? RX_YES : RX_UNSURE;
}

static rx_answer meets_branches(const check *c, rx_keyword keyword) {
    size_t all = rx_schema_count(c->schema, keyword);
    size_t answers[RX_YES + 1] = {0};
    bool needs_all = keyword == RX_KW_ALL_OF;
    bool is_exclusive = keyword == RX_KW_ONE_OF && enforcement(c, RX_KW_ONE_OF) == RX_ENFORCED;
    for (size_t i = 0; i < all && c->in->steps; i++) {
        answers[passes(c, rx_schema_at(c->schema, keyword, i), c->instance)]++;
        if (needs_all ? answers[RX_NO] > 0 : answers[RX_YES] > is_exclusive) {
            break;
        }
    }

    return count_is_within(answers, needs_all ? all : 1, is_exclusive ? 1 : all);
}

static rx_answer meets_contains(const check *c, const rx_schema *schema) {
    size_t answers[RX_YES + 1] = {0};
    for (size_t i = 0; i < rx_value_count(c->instance); i++) {
        answers[passes(c, schema, rx_value_at(c->instance, i))]++;
    }
    const rx_schema *counting =
        c->treatment || c->schema->resource->draft >= RX_DRAFT_2019 ? c->schema : NULL;
    return count_is_within(answers, rx_count_or(rx_schema_get(counting, RX_KW_MIN_CONTAINS), 1),
                           rx_count_or(rx_schema_get(counting, RX_KW_MAX_CONTAINS), SIZE_MAX));
}

static size_t tuple_length(const check *c) {
    const rx_value *tuple = enforced(c, RX_KW_PREFIX_ITEMS);
    tuple = tuple ? tuple : enforced(c, RX_KW_ITEMS);
    return rx_value_is(tuple, RX_VALUE_LIST) ? rx_value_count(tuple) : 0;
}

static rx_answer meets_items(const check *c, const rx_value *value) {
    bool is_tuple = rx_value_is(value, RX_VALUE_LIST);
    rx_answer answer = RX_YES;
    for (size_t i = is_tuple ? 0 : tuple_length(c);
         i < rx_value_count(c->instance) && (!is_tuple || i < rx_value_count(value)); i++) {
        answer = both(answer,
                      passes(c, rx_subschema(c->schema, is_tuple ? rx_value_at(value, i) : value),
                             rx_value_at(c->instance, i)));
    }
    return answer;
}

/* What the subschemas of patternProperties say of one member. Sets `*is_claimed`. */
static rx_answer meets_patterns(const check *c, size_t member, rx_answer *is_claimed) {
    const rx_value *map = enforced(c, RX_KW_PATTERN_PROPERTIES);
    rx_text key = rx_value_text(rx_value_key_at(c->instance, member));
    rx_answer answer = RX_YES;
    *is_claimed = RX_NO;
    for (size_t i = 0; rx_value_is(map, RX_VALUE_MAP) && i < rx_value_count(map); i++) {
        rx_answer applies =
            rx_matches(c->in, reader_of(c), rx_value_text(rx_value_key_at(map, i)), key);
        *is_claimed = applies > *is_claimed ? applies : *is_claimed;
        if (applies != RX_NO) {
            rx_answer met = passes(c, rx_schema_at(c->schema, RX_KW_PATTERN_PROPERTIES, i),
                                   rx_value_at(c->instance, member));
            answer = both(answer, met == RX_NO ? opposite(applies) : met);
        }
    }
    return answer;
}

static const rx_schema *declaration_of(const check *c, rx_keyword keyword, size_t member) {
    rx_text name = rx_value_text(rx_value_key_at(c->instance, member));
    return enforced(c, keyword) ? rx_schema_named(c->schema, keyword, name) : NULL;
}

/* A required member has to come under its declaration, whatever may follow. */
static rx_answer meets_declaration(const check *c, const rx_schema *declared, size_t member) {
    rx_text name = rx_value_name_at(c->instance, member);
    rx_answer answer = passes(c, declared, rx_value_at(c->instance, member));
    if (answer == RX_YES || !c->treatment || rx_schema_requires(c->schema, name)) {
        return answer;
    }
    rx_schemas shadows = rx_shadows_of(c->in, c->schema, c->treatment, name);
    for (size_t i = 0; i < shadows.count; i++) {
        rx_answer other = passes(c, shadows.items[i], rx_value_at(c->instance, member));
        answer = other > answer ? other : answer;
    }
    return answer;
}

static rx_answer member_meets(const check *c, rx_keyword keyword, size_t i) {
    const rx_schema *child = rx_schema_child(c->schema, keyword);
    const rx_schema *declared = declaration_of(c, RX_KW_PROPERTIES, i);
    const rx_value *member = rx_value_at(c->instance, i);
    rx_answer is_claimed = RX_NO;
    if (keyword == RX_KW_PROPERTIES) {
        return declared ? meets_declaration(c, declared, i) : RX_YES;
    }
    /* What is partly enforced spares the declared members. */
    if (declared && enforcement(c, keyword) == RX_PARTLY_ENFORCED) {
        return RX_YES;
    }
    if (keyword == RX_KW_PROPERTY_NAMES) {
        /* A backend has a way of its own with a pattern for names. */
        bool is_unsure =
            c->treatment && (rx_schema_get(child, RX_KW_PATTERN) ||
                             rx_is_valid(c->in, child, rx_value_key_at(c->instance, i)) != RX_YES);
        return is_unsure ? RX_UNSURE : rx_is_valid(c->in, child, rx_value_key_at(c->instance, i));
    }
    if (rx_is_in_place(keyword)) {
        const rx_schema *dependent = declaration_of(c, keyword, i);
        return dependent && !rx_value_is(dependent->value, RX_VALUE_LIST)
                   ? passes(c, dependent, c->instance)
                   : RX_YES;
    }
    rx_answer by_patterns = meets_patterns(c, i, &is_claimed);
    if (keyword == RX_KW_PATTERN_PROPERTIES) {
        return by_patterns;
    }
    rx_answer answer = declared || is_claimed == RX_YES ? RX_YES : passes(c, child, member);
    return answer == RX_NO && is_claimed == RX_UNSURE ? RX_UNSURE : answer;
}

static rx_answer meets_members(const check *c, rx_keyword keyword) {
    rx_answer answer = keyword == RX_KW_DEPENDENCIES
                           ? rx_meets_data(c->in, NULL, c->schema, keyword, c->instance)
                           : RX_YES;
    for (size_t i = 0; answer != RX_NO && i < rx_value_count(c->instance); i++) {
        answer = both(answer, member_meets(c, keyword, i));
    }
    return answer;
}

static rx_answer meets_condition(const check *c, const rx_schema *condition) {
    rx_answer holds = passes(c, condition, c->instance);
    const rx_schema *branch = rx_schema_child(c->schema, holds == RX_YES ? RX_KW_THEN : RX_KW_ELSE);
    if (holds == RX_UNSURE) {
        return RX_UNSURE;
    }
    return branch ? passes(c, branch, c->instance) : RX_YES;
}

static rx_answer meets_in_place(const check *c, rx_keyword keyword) {
    if (c->treatment && rx_value_count(c->instance) &&
        (keyword == RX_KW_REF || rx_schema_count(c->schema, keyword) == 1) &&
        rx_is_only_empty(c->in,
                         keyword == RX_KW_REF ? rx_backend_link(c->in, c->schema).schema
                                              : rx_schema_at(c->schema, keyword, 0),
                         keyword)) {
        return RX_NO;
    }
    if (c->treatment && keyword == RX_KW_ALL_OF && rx_merges_members(c->in, c->schema)) {
        return rx_is_emitted_as_merged(c->in, c->schema, c->instance);
    }
    switch (keyword) {
    case RX_KW_REF:
        return passes(c,
                      c->treatment ? rx_backend_link(c->in, c->schema).schema
                                   : rx_schema_target(c->schema),
                      c->instance);
    case RX_KW_NOT:
        return opposite(passes(c, rx_schema_child(c->schema, keyword), c->instance));
    case RX_KW_IF:
        return meets_condition(c, rx_schema_child(c->schema, keyword));
    case RX_KW_ALL_OF:
    case RX_KW_ANY_OF:
    case RX_KW_ONE_OF:
        return meets_branches(c, keyword);
    default:
        return RX_UNSURE;
    }
}

/* Only the declared ones are required where that keyword is partly enforced. */
static rx_answer has_declared_members(const check *c, const rx_value *names) {
    /* A backend may still insist on some member. */
    const rx_value *declared = enforced(c, RX_KW_PROPERTIES);
    if (declared && rx_value_count(declared) > 0 && rx_value_count(c->instance) == 0) {
        return RX_UNSURE;
    }
    for (size_t i = 0; i < rx_value_count(names); i++) {
        rx_text name = rx_value_text(rx_value_at(names, i));
        if (declared && rx_schema_named(c->schema, RX_KW_PROPERTIES, name) &&
            !rx_value_get(c->instance, rx_text_copy(c->in->arena, name).data)) {
            return RX_NO;
        }
    }
    return RX_YES;
}

bool rx_depends_on_evaluation(const rx_schema *schema, rx_keyword keyword) {
    bool is_of_items = keyword == RX_KW_UNEVALUATED_ITEMS;
    for (size_t i = 0;
         (is_of_items || keyword == RX_KW_UNEVALUATED_PROPERTIES) && i < schema->count; i++) {
        rx_keyword other = schema->members[i].keyword;
        if ((rx_keywords[other].types && rx_is_in_place(other)) ||
            (is_of_items && RX_KEYWORD_IS_ANY(other, RX_KW_CONTAINS, RX_KW_ADDITIONAL_ITEMS))) {
            return true;
        }
    }
    return false;
}

static rx_answer meets(const check *c, rx_keyword keyword) {

    const rx_value *value = rx_schema_get(c->schema, keyword);
    if (!(rx_keywords[keyword].types & rx_type_of(c->instance)) ||
        rx_asserts_nothing(c->schema, keyword)) {
        return RX_YES;
    }
    if (rx_value_is(value, RX_VALUE_UNKNOWN) || rx_depends_on_evaluation(c->schema, keyword)) {
        return RX_UNSURE;
    }
    if (keyword == RX_KW_REQUIRED && enforcement(c, RX_KW_REQUIRED) == RX_PARTLY_ENFORCED) {
        return has_declared_members(c, value);
    }
    if (!rx_holds_schemas(keyword) && !rx_is_in_place(keyword)) {
        return rx_meets_data(c->in, reader_of(c), c->schema, keyword, c->instance);
    }
    if (rx_keywords[keyword].types == RX_TYPE_OBJECT) {
        return meets_members(c, keyword);
    }
    if (rx_keywords[keyword].types == RX_TYPE_ARRAY) {
        return keyword == RX_KW_CONTAINS ? meets_contains(c, rx_schema_child(c->schema, keyword))
                                         : meets_items(c, value);
    }
    return meets_in_place(c, keyword);
}

/* A closed reading emits nothing that the schema does not describe. */
static rx_answer is_described(const check *c) {
    if (rx_value_is(c->instance, RX_VALUE_LIST)) {
        bool is_open = rx_has_further_items(c->treatment, c->schema);
        return is_open || rx_value_count(c->instance) <= tuple_length(c) ? RX_YES : RX_NO;
    }
    rx_answer answer = RX_YES;
    for (size_t i = 0; i < rx_value_count(c->instance); i++) {
        rx_answer is_claimed = RX_YES;
        if (!declaration_of(c, RX_KW_PROPERTIES, i)) {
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
    if (c->treatment) {
        answer = both(answer, rx_is_within_limits(c->in, c->schema, c->treatment, c->instance));
    }
    for (size_t i = 0; answer != RX_NO && i < c->schema->count; i++) {
        rx_keyword keyword = c->schema->members[i].keyword;
        bool counts = c->treatment ? rx_keywords[keyword].types
                                   : rx_keyword_counts(c->in, c->schema, keyword);
        if (counts && enforcement(c, keyword) >= RX_PARTLY_ENFORCED) {
            answer = both(answer, meets(c, keyword));
        }
    }
    c->in->depth--;
    return c->in->steps ? answer : RX_UNSURE;
}

rx_answer rx_is_valid(rx_inspection *inspection, const rx_schema *schema,
                      const rx_value *instance) {
    if (rx_schema_is_true(schema) || rx_schema_is_false(schema)) {
        return rx_schema_is_true(schema) ? RX_YES : RX_NO;
    }
    return rx_schema_is_object(schema) ? meets_all(&(check){inspection, schema, instance, NULL})
                                       : RX_UNSURE;
}

rx_answer rx_meets_keyword(rx_inspection *inspection, const rx_schema *schema, rx_keyword keyword,
                           const rx_value *instance) {
    rx_answer answer = meets(&(check){inspection, schema, instance, NULL}, keyword);
    return inspection->steps ? answer : RX_UNSURE;
}

rx_answer rx_is_emitted_under(rx_inspection *inspection, const rx_schema *schema,
                              const rx_treatment *treatment, const rx_value *instance) {
    for (size_t i = 0; i < treatment->hits.count; i++) {
        const rx_keyword_case *step = treatment->hits.items[i].step;
        if (rx_case_rejects(step) || (step->fault == RX_CASE_BROKEN_JSON && !step->witness &&
                                      !step->emits && !step->under.count)) {
            return RX_NO;
        }
    }
    return treatment->types & rx_type_of(instance)
               ? meets_all(&(check){inspection, schema, instance, treatment})
               : RX_NO;
}

rx_answer rx_is_emitted(rx_inspection *inspection, const rx_schema *schema,
                        const rx_value *instance) {
    if (!rx_schema_is_object(schema)) {
        return rx_is_valid(inspection, schema, instance);
    }
    rx_treatments treatments = rx_treatments_of(inspection, schema);
    rx_answer answer = RX_NO;
    for (size_t i = 0; answer != RX_YES && i < treatments.count; i++) {
        rx_answer own = rx_is_emitted_under(inspection, schema, &treatments.items[i], instance);
        answer = own > answer ? own : answer;
    }
    return answer;
}
