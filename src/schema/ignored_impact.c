/* A keyword that a backend passes over is only worth a finding if it could have refused something
 * that the backend emits. */
#include "base/limits.h"
#include "document/number.h"
#include "regex/analysis/lengths.h"
#include "regex/automata/spelling.h"
#include "schema/inspection.h"

typedef struct {
    rx_inspection *in;
    const rx_schema *schema;
    const rx_treatment *treatment;
    rx_keyword keyword;
} question;

static const rx_impact no_impact = {RX_SEVERITY_NONE, NULL};

static const rx_value *enforced(const question *q, rx_keyword keyword) {
    return rx_enforced_value(q->treatment, q->schema, keyword);
}

static bool breaks(const question *q, const rx_value *value) {
    if (!value || rx_meets_keyword(q->in, q->schema, q->keyword, value) != RX_NO) {
        return false;
    }
    /* Instances have their members in the declared order. */
    q->in->heeds_order = q->in->rules->member_order == RX_ORDER_REQUIRED_FIRST;
    bool is_emitted = rx_is_emitted_under(q->in, q->schema, q->treatment, value) == RX_YES;
    q->in->heeds_order = false;
    return is_emitted;
}

typedef struct {
    const question *q;
    const rx_value *of_other_type; /* the first such witness */
} trial;

static bool is_witness(void *context, const rx_value *value) {
    trial *t = context;
    if (rx_declared_types(t->q->schema) & rx_type_of(value)) {
        return breaks(t->q, value);
    }
    if (!t->of_other_type && breaks(t->q, value)) {
        t->of_other_type = value;
    }
    return false;
}

/* The best witness fails nothing else, or at least has the declared type. */
static const rx_value *find_witness(const question *q) {
    trial t = {q, NULL};
    const rx_value *found = rx_find_instance(q->in, q->schema, q->treatment->types, is_witness, &t);
    return found ? found : t.of_other_type;
}

/* A backend prints any other number in its own way, so that it would make a false witness. */
static bool is_printed_as_written(const rx_value *value) {
    enum { MOST_CHARACTERS = 18 };
    rx_text text = rx_value_text(value);
    return !rx_value_is(value, RX_VALUE_NUMBER) ||
           (text.length <= MOST_CHARACTERS && rx_text_skip_to(text, 0, "eE") == text.length &&
            !rx_text_ends_with(text, ".0"));
}

/* A text that the backend emits for a pattern, and that lacks the shape of the format. */
static rx_evidence find_misshapen(const question *q) {
    const rx_string_format *format =
        rx_find_format(rx_value_text(rx_schema_get(q->schema, RX_KW_FORMAT)));
    const rx_term *shape = rx_own_pattern(q->in, format->shape);
    rx_width lengths = {0, RX_UNBOUNDED};
    const rx_term *texts = rx_emitted_texts(q->in, q->schema, q->treatment, &lengths);
    return shape && texts ? rx_find_text(q->in, texts, shape, lengths, RX_ORDINARY_CHARACTERS,
                                         RX_MAX_BLAME_STEPS)
                          : (rx_evidence){0};
}

static rx_impact impact_on_constants(const question *q, const rx_value *constant,
                                     const rx_value *listed) {
    size_t count = constant ? 1 : rx_value_count(listed);
    rx_inspection_begin(q->in, count);
    for (size_t i = 0; i < count && q->in->steps; i++) {
        const rx_value *value = constant ? constant : rx_value_at(listed, i);
        if (!rx_value_is(value, RX_VALUE_UNKNOWN) && breaks(q, value)) {
            return (rx_impact){RX_SEVERITY_ERROR, is_printed_as_written(value) ? value : NULL};
        }
    }
    return q->in->is_cut_off ? (rx_impact){RX_SEVERITY_WARNING, NULL} : no_impact;
}

static rx_width lengths_of(const question *q, bool as_emitted) {
    rx_width lengths;
    rx_schema_lengths(q->schema->value, &lengths);
    bool has_min =
        as_emitted ? enforced(q, RX_KW_MIN_LENGTH) != NULL : q->keyword == RX_KW_MIN_LENGTH;
    bool has_max =
        as_emitted ? enforced(q, RX_KW_MAX_LENGTH) != NULL : q->keyword == RX_KW_MAX_LENGTH;
    return (rx_width){has_min ? lengths.min : 0, has_max ? lengths.max : RX_UNBOUNDED};
}

static bool is_within(rx_width inner, rx_width outer) {
    return inner.min >= outer.min && inner.max <= outer.max;
}

static rx_impact impact_of_text(const question *q, rx_evidence found) {
    return found.outcome == RX_ABSENT
               ? no_impact
               : (rx_impact){RX_SEVERITY_ERROR, rx_found_instance(q->in, found)};
}

/* For a pattern that is ignored beside lengths, or alone. */
static rx_impact impact_of_pattern(const question *q, rx_text pattern) {
    rx_pool *pool = &q->in->pool;
    const rx_term *matches = rx_pattern_values(q->in, q->in->query->source, pattern);
    if (!matches) {
        return (rx_impact){RX_SEVERITY_ERROR, NULL};
    }
    const rx_term *plain = rx_term_set(pool, rx_set_complement(&pool->arena, rx_needs_escape));
    rx_width emitted = lengths_of(q, true);
    emitted.max = emitted.max < emitted.min ? emitted.min : emitted.max;
    return impact_of_text(q,
                          rx_find_text(q->in, rx_term_times(pool, plain, 0, RX_UNBOUNDED), matches,
                                       emitted, RX_ORDINARY_CHARACTERS, RX_MAX_BLAME_STEPS));
}

/* For a length that is ignored beside a pattern. */
static rx_impact impact_of_length(const question *q, rx_text pattern) {
    rx_inspection *in = q->in;
    const rx_term *matches = rx_pattern_values(in, in->target, pattern);
    rx_width allowed = lengths_of(q, false);
    if (!matches || (!allowed.min && allowed.max == RX_UNBOUNDED)) {
        return no_impact;
    }
    const rx_pattern_reading *reading =
        &rx_inspect_pattern(in, in->target, RX_CONTEXT_SCHEMA, pattern)->reading;
    bool seems_implied = reading->root && is_within(rx_node_width(reading->root), allowed);
    /* To go through a long count of the pattern's own would tell no more. */
    if (seems_implied && !reading->semantics.search && allowed.max != RX_UNBOUNDED &&
        rx_node_width(reading->root).max > RX_MAX_GENERATED_BYTES) {
        return no_impact;
    }
    rx_width forbidden =
        allowed.min ? (rx_width){0, allowed.min - 1} : (rx_width){allowed.max + 1, RX_UNBOUNDED};
    rx_evidence found = rx_find_text(in, matches, in->pool.nothing, forbidden,
                                     RX_ORDINARY_CHARACTERS, RX_MAX_BLAME_STEPS);
    return found.outcome == RX_UNDECIDED && seems_implied ? no_impact : impact_of_text(q, found);
}

/* For a pattern and the lengths beside it, which automata can settle. */
static rx_impact impact_on_strings(const question *q) {
    rx_text pattern = rx_value_text(rx_schema_get(q->schema, RX_KW_PATTERN));
    return (q->keyword == RX_KW_PATTERN ? impact_of_pattern : impact_of_length)(q, pattern);
}

static size_t count_of(const question *q, rx_keyword keyword) {
    const rx_value *value = enforced(q, keyword);
    return value ? rx_value_count(value) : 0;
}

static bool declares_all_required(const question *q) {
    const rx_value *names = rx_schema_get(q->schema, RX_KW_REQUIRED);
    for (size_t i = 0; i < rx_value_count(names); i++) {
        if (!enforced(q, RX_KW_PROPERTIES) ||
            !rx_schema_named(q->schema, RX_KW_PROPERTIES, rx_value_text(rx_value_at(names, i)))) {
            return false;
        }
    }
    return true;
}

/* Whether every declared name passes a keyword about names. */
static bool spares_declared_names(const question *q) {
    const rx_value *declared = enforced(q, RX_KW_PROPERTIES);
    bool is_map = q->keyword == RX_KW_PATTERN_PROPERTIES;
    for (size_t i = 0; rx_value_is(declared, RX_VALUE_MAP) && i < rx_value_count(declared); i++) {
        const rx_value *key = rx_value_key_at(declared, i);
        for (size_t j = 0; is_map && j < rx_schema_count(q->schema, q->keyword); j++) {
            if (rx_matches(q->in, q->in->query->source, rx_schema_name_at(q->schema, q->keyword, j),
                           rx_value_text(key)) == RX_YES) {
                return false;
            }
        }
        if (!is_map && rx_is_valid(q->in, rx_schema_child(q->schema, q->keyword), key) == RX_NO) {
            return false;
        }
    }
    return true;
}

/* Whether what the backend emits meets the keyword anyway. */
static bool is_implied(const question *q, rx_types emitted) {
    bool is_partial = rx_enforcement_of(q->treatment, q->keyword) == RX_PARTLY_ENFORCED;
    bool is_closed = q->treatment->closed && !enforced(q, RX_KW_PATTERN_PROPERTIES) &&
                     !rx_has_further_items(q->treatment, q->schema);
    size_t tuple = rx_tuple_length(q->treatment, q->schema);
    const rx_value *name = enforced(q, RX_KW_FORMAT);
    const rx_string_format *format = name ? rx_find_format(rx_value_text(name)) : NULL;
    size_t bound = rx_count_or(rx_schema_get(q->schema, q->keyword), 0);
    if (q->keyword == RX_KW_TYPE) {
        return !(emitted & ~rx_declared_types(q->schema));
    }
    if (q->keyword == RX_KW_REQUIRED) {
        return is_partial && declares_all_required(q);
    }
    if (RX_KEYWORD_IS_ANY(q->keyword, RX_KW_MIN_LENGTH, RX_KW_MAX_LENGTH)) {
        return format && is_within(format->lengths, lengths_of(q, false));
    }
    if (RX_KEYWORD_IS_ANY(q->keyword, RX_KW_PATTERN_PROPERTIES, RX_KW_PROPERTY_NAMES)) {
        rx_text pair[2];
        bool is_whole = is_partial && !rx_reason_for(q->treatment, q->keyword) &&
                        !(enforced(q, RX_KW_PATTERN_PROPERTIES) &&
                          rx_patterns_overlap(q->in, q->schema, pair)) &&
                        !q->in->is_cut_off;
        return (is_closed || is_whole) && spares_declared_names(q);
    }
    if (RX_KEYWORD_IS_ANY(q->keyword, RX_KW_MAX_PROPERTIES, RX_KW_MAX_ITEMS)) {
        return is_closed && bound >= count_of(q, RX_KW_PROPERTIES) + tuple;
    }
    if (RX_KEYWORD_IS_ANY(q->keyword, RX_KW_MIN_PROPERTIES, RX_KW_MIN_ITEMS)) {
        return bound <= count_of(q, RX_KW_REQUIRED) + (is_closed ? tuple : 0);
    }
    if (q->keyword == RX_KW_MULTIPLE_OF) {
        return !(emitted & RX_TYPE_FRACTION) &&
               rx_meets_keyword(q->in, q->schema, q->keyword, rx_instance_of(q->in, "1")) == RX_YES;
    }
    /* An older draft's tuple speaks of the very items that prefixItems describes. */
    return q->treatment->closed && !rx_schema_count(q->schema, q->keyword) &&
           RX_KEYWORD_IS_ANY(q->keyword, RX_KW_ADDITIONAL_PROPERTIES, RX_KW_UNEVALUATED_PROPERTIES,
                             RX_KW_ADDITIONAL_ITEMS, RX_KW_UNEVALUATED_ITEMS, RX_KW_ITEMS);
}

/* Without a witness, other keywords may well imply this one. */
static rx_severity unproved_severity(const question *q) {
    if (rx_enforcement_of(q->treatment, q->keyword) == RX_PARTLY_ENFORCED) {
        return RX_SEVERITY_WARNING;
    }
    bool delegates = enforced(q, RX_KW_REF) || enforced(q, RX_KW_ALL_OF) ||
                     enforced(q, RX_KW_ANY_OF) || enforced(q, RX_KW_ONE_OF);
    return delegates || rx_is_in_place(q->keyword) || enforced(q, RX_KW_FORMAT)
               ? RX_SEVERITY_WARNING
               : RX_SEVERITY_ERROR;
}

static rx_impact impact_by_trial(const question *q) {
    rx_keyword keyword = q->keyword;
    rx_inspection_begin(q->in, 0);
    const rx_value *witness = find_witness(q);
    if (!witness && keyword == RX_KW_ONE_OF && enforced(q, RX_KW_ONE_OF) &&
        !rx_reason_for(q->treatment, keyword) && rx_emits_one_branch(q->in, q->schema)) {
        return no_impact;
    }
    /* Many validators take a format for a mere annotation, and a pattern beside it says more. */
    if (keyword == RX_KW_FORMAT && !witness && enforced(q, RX_KW_PATTERN)) {
        rx_evidence found = find_misshapen(q);
        return (rx_impact){found.outcome == RX_FOUND ? RX_SEVERITY_WARNING : RX_SEVERITY_NOTE,
                           rx_found_instance(q->in, found)};
    }
    if (keyword == RX_KW_FORMAT) {
        return (rx_impact){RX_SEVERITY_WARNING, witness};
    }
    return (rx_impact){witness || (keyword == RX_KW_PATTERN && enforced(q, RX_KW_FORMAT))
                           ? RX_SEVERITY_ERROR
                           : unproved_severity(q),
                       witness};
}

rx_impact rx_ignored_impact(rx_inspection *inspection, const rx_schema *schema, rx_schemas context,
                            const rx_treatment *treatment, rx_keyword keyword) {
    question q = {inspection, schema, treatment, keyword};
    rx_inspection_begin(inspection, 0);
    rx_types emitted = rx_emitted_types(inspection, schema, treatment);
    rx_types concerned = keyword == RX_KW_TYPE
                             ? emitted
                             : emitted & rx_keywords[keyword].types & rx_declared_types(schema);
    /* What the profile itself explains is said even where the branches leave no type. */
    concerned |= rx_reason_for(treatment, keyword) && rx_is_in_place(keyword) ? RX_TYPE_ANY : 0;
    if (!concerned || !rx_keyword_counts(inspection, schema, keyword) ||
        rx_asserts_nothing(schema, keyword) || is_implied(&q, emitted)) {
        return no_impact;
    }
    if (keyword == RX_KW_ALL_OF && enforced(&q, keyword) && inspection->rules->all_of) {
        return rx_merges_members(inspection, schema) ? rx_impact_of_merging(inspection, schema)
                                                     : no_impact;
    }
    if (enforced(&q, RX_KW_CONST) || enforced(&q, RX_KW_ENUM)) {
        return impact_on_constants(&q, enforced(&q, RX_KW_CONST), enforced(&q, RX_KW_ENUM));
    }
    rx_inspection_begin(inspection, count_of(&q, RX_KW_ALL_OF) + count_of(&q, RX_KW_ANY_OF) +
                                        count_of(&q, RX_KW_ONE_OF));
    bool loses_branches = enforced(&q, RX_KW_ALL_OF) && rx_merges_members(inspection, schema);
    if (!enforced(&q, keyword) && !loses_branches &&
        rx_branches_imply(inspection, schema, treatment, keyword, concerned)) {
        return no_impact;
    }
    bool is_plain_string = treatment->types == RX_TYPE_STRING && !enforced(&q, RX_KW_FORMAT);
    if (is_plain_string && (keyword == RX_KW_PATTERN ||
                            (enforced(&q, RX_KW_PATTERN) &&
                             RX_KEYWORD_IS_ANY(keyword, RX_KW_MIN_LENGTH, RX_KW_MAX_LENGTH)))) {
        /* A pattern that is not known may well imply the lengths. */
        return keyword != RX_KW_PATTERN &&
                       rx_value_is(rx_schema_get(schema, RX_KW_PATTERN), RX_VALUE_UNKNOWN)
                   ? (rx_impact){.severity = RX_SEVERITY_NOTE}
                   : impact_on_strings(&q);
    }
    if (keyword == RX_KW_ONE_OF && enforced(&q, RX_KW_ONE_OF) &&
        !rx_reason_for(treatment, keyword) &&
        rx_branches_are_disjoint(inspection, schema, context, false)) {
        return no_impact;
    }
    return impact_by_trial(&q);
}
