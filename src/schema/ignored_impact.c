/* A keyword that a backend passes over is only worth a finding if it could have refused something
 * that the backend emits. */
#include "base/limits.h"
#include "regex/analysis/lengths.h"
#include "regex/automata/spelling.h"
#include "schema/inspection.h"

typedef struct {
    rx_inspection *in;
    const rx_value *schema;
    const rx_treatment *treatment;
    rx_text keyword;
} question;

static const rx_harm harmless = {RX_SEVERITY_NONE, NULL};

static const rx_value *heeded(const question *q, const char *keyword) {
    return rx_regard_of(q->treatment, rx_text_of(keyword)) >= RX_PARTLY_ENFORCED
               ? rx_value_get(q->schema, keyword)
               : NULL;
}

static bool breaks(const question *q, const rx_value *value) {
    return value && rx_meets_keyword(q->in, q->schema, q->keyword, value) == RX_NO &&
           rx_is_emitted_under(q->in, q->schema, q->treatment, value) == RX_YES;
}

/* The best witness fails nothing else, or at least has the declared type. */
static const rx_value *find_witness(const question *q) {
    rx_values tried = rx_specimens_for(q->in, q->schema, q->treatment);
    const rx_value *found = NULL;
    for (size_t i = 0; i < tried.count; i++) {
        bool has_type = rx_declared_types(q->schema) & rx_type_of(tried.items[i]);
        if ((has_type || !found) && breaks(q, tried.items[i])) {
            found = tried.items[i];
            if (has_type) {
                break;
            }
        }
    }
    return found;
}

static rx_harm harm_to_constants(const question *q, const rx_value *constant,
                                 const rx_value *listed) {
    size_t count = constant ? 1 : rx_value_count(listed);
    rx_inspection_begin(q->in, count);
    for (size_t i = 0; i < count && q->in->steps; i++) {
        const rx_value *value = constant ? constant : rx_value_at(listed, i);
        if (!rx_value_is(value, RX_VALUE_UNKNOWN) && breaks(q, value)) {
            return (rx_harm){RX_SEVERITY_ERROR, value};
        }
    }
    return q->in->is_cut_off ? (rx_harm){RX_SEVERITY_WARNING, NULL} : harmless;
}

static rx_width lengths_of(const question *q, bool enforced) {
    rx_width lengths;
    rx_schema_lengths(q->schema, &lengths);
    bool has_min = enforced ? heeded(q, "minLength") != NULL : rx_text_is(q->keyword, "minLength");
    bool has_max = enforced ? heeded(q, "maxLength") != NULL : rx_text_is(q->keyword, "maxLength");
    return (rx_width){has_min ? lengths.min : 0, has_max ? lengths.max : RX_UNBOUNDED};
}

static bool is_within(rx_width inner, rx_width outer) {
    return inner.min >= outer.min && inner.max <= outer.max;
}

/* For a pattern and the lengths beside it, which automata can settle. */
static rx_harm harm_to_strings(const question *q) {
    rx_inspection *in = q->in;
    rx_text pattern = rx_value_text(rx_value_get(q->schema, "pattern"));
    bool is_pattern = rx_text_is(q->keyword, "pattern");
    const rx_term *matches =
        rx_pattern_values(in, is_pattern ? in->query->source : in->target, pattern);
    if (!matches) {
        return is_pattern ? (rx_harm){RX_SEVERITY_ERROR, NULL} : harmless;
    }
    rx_pool *pool = &in->pool;
    const rx_term *plain = rx_term_set(pool, rx_set_complement(&pool->arena, rx_needs_escape));
    rx_width emitted = lengths_of(q, true);
    const rx_node *tree =
        rx_inspect_pattern(in, in->target, RX_CONTEXT_SCHEMA, pattern)->reading.root;
    const rx_term *texts =
        is_pattern
            ? rx_term_repeat(pool, plain, emitted.min,
                             emitted.max < emitted.min ? emitted.min : emitted.max, RX_ANY_ORDER)
            : matches;
    rx_evidence found = rx_search(
        pool, texts, is_pattern ? matches : rx_term_of_lengths(pool, lengths_of(q, false)),
        RX_ORDINARY_CHARACTERS, RX_MAX_BLAME_STEPS);
    if (found.outcome == RX_FOUND) {
        return (rx_harm){RX_SEVERITY_ERROR, rx_string_specimen(in, found.text)};
    }
    bool is_void = found.outcome == RX_ABSENT ||
                   (!is_pattern && is_within(rx_node_width(tree), lengths_of(q, false)));
    return is_void ? harmless : (rx_harm){RX_SEVERITY_ERROR, NULL};
}

static double count_of(const question *q, const char *keyword) {
    const rx_value *value = heeded(q, keyword);
    return value ? (double)rx_value_count(value) : 0;
}

static size_t count_branches(const question *q) {
    return (size_t)(count_of(q, "allOf") + count_of(q, "anyOf") + count_of(q, "oneOf"));
}

static bool declares_all_required(const question *q) {
    const rx_value *names = rx_value_get(q->schema, "required");
    for (size_t i = 0; i < rx_value_count(names); i++) {
        if (!heeded(q, "properties") ||
            !rx_declaration_of(q->in, q->schema, rx_value_text(rx_value_at(names, i)))) {
            return false;
        }
    }
    return true;
}

/* Whether every declared name passes a keyword about names. */
static bool spares_declared_names(const question *q) {
    const rx_value *declared = heeded(q, "properties");
    const rx_value *value = rx_value_get(q->schema, rx_find_assertion(q->keyword)->name);
    bool is_map = rx_text_is(q->keyword, "patternProperties");
    for (size_t i = 0; rx_value_is(declared, RX_VALUE_MAP) && i < rx_value_count(declared); i++) {
        const rx_value *key = rx_value_key_at(declared, i);
        for (size_t j = 0; is_map && j < rx_value_count(value); j++) {
            if (rx_matches(q->in, q->in->query->source, rx_value_text(rx_value_key_at(value, j)),
                           rx_value_text(key)) == RX_YES) {
                return false;
            }
        }
        if (!is_map && rx_is_valid(q->in, value, key) == RX_NO) {
            return false;
        }
    }
    return true;
}

/* Whether what the backend emits meets the keyword anyway. */
static bool is_implied(const question *q, rx_types emitted) {
    const rx_value *value = rx_value_get(q->schema, rx_find_assertion(q->keyword)->name);
    bool is_partial = rx_regard_of(q->treatment, q->keyword) == RX_PARTLY_ENFORCED;
    bool is_closed = q->treatment->closed && !heeded(q, "patternProperties") && !heeded(q, "items");
    const rx_value *name = heeded(q, "format");
    const rx_string_format *format = name ? rx_find_format(rx_value_text(name)) : NULL;
    double bound = 0;
    rx_value_number(value, &bound);
    if (rx_text_is(q->keyword, "type")) {
        return !(emitted & ~rx_declared_types(q->schema));
    }
    if (rx_text_is(q->keyword, "required")) {
        return is_partial && declares_all_required(q);
    }
    if (RX_TEXT_IS_ANY(q->keyword, "minLength", "maxLength")) {
        return format && is_within(format->lengths, lengths_of(q, false));
    }
    if (RX_TEXT_IS_ANY(q->keyword, "patternProperties", "propertyNames")) {
        rx_text pair[2];
        bool is_whole = is_partial && !rx_reason_for(q->treatment, q->keyword) &&
                        !rx_patterns_overlap(q->in, heeded(q, "patternProperties"), pair) &&
                        !q->in->is_cut_off;
        return (is_closed || is_whole) && spares_declared_names(q);
    }
    if (RX_TEXT_IS_ANY(q->keyword, "maxProperties", "maxItems")) {
        return is_closed && bound >= count_of(q, "properties") + count_of(q, "prefixItems");
    }
    if (RX_TEXT_IS_ANY(q->keyword, "minProperties", "minItems")) {
        return bound <= count_of(q, "required") + (is_closed ? count_of(q, "prefixItems") : 0);
    }
    if (rx_text_is(q->keyword, "multipleOf")) {
        return !(emitted & RX_TYPE_FRACTION) && bound > 0 && rx_is_whole_number(1 / bound);
    }
    /* A backend that enforces propertyNames makes up members by it. */
    return q->treatment->closed && !heeded(q, "propertyNames") &&
           RX_TEXT_IS_ANY(q->keyword, "additionalProperties", "unevaluatedProperties",
                          "additionalItems", "unevaluatedItems", "items");
}

/* Without a witness, other keywords may well imply this one. */
static rx_severity unproved_severity(const question *q, const rx_assertion_keyword *keyword) {
    if (rx_regard_of(q->treatment, q->keyword) == RX_PARTLY_ENFORCED) {
        return keyword->is_in_place && !rx_reason_for(q->treatment, q->keyword)
                   ? RX_SEVERITY_NOTE
                   : RX_SEVERITY_WARNING;
    }
    bool delegates =
        heeded(q, "$ref") || heeded(q, "allOf") || heeded(q, "anyOf") || heeded(q, "oneOf");
    return delegates || keyword->is_in_place || heeded(q, "format") ? RX_SEVERITY_WARNING
                                                                    : RX_SEVERITY_ERROR;
}

rx_harm rx_harm_of(rx_inspection *inspection, const rx_value *schema, rx_values context,
                   const rx_treatment *treatment, const rx_assertion_keyword *keyword) {
    question q = {inspection, schema, treatment, rx_text_of(keyword->name)};
    rx_inspection_begin(inspection, 0);
    rx_types emitted = rx_emitted_types(inspection, schema, treatment);
    rx_types concerned = rx_text_is(q.keyword, "type")
                             ? emitted
                             : emitted & keyword->types & rx_declared_types(schema);
    /* What the profile itself explains is said even where the branches leave no type. */
    concerned |= rx_reason_for(treatment, q.keyword) && keyword->is_in_place ? RX_TYPE_ANY : 0;
    if (!concerned || keyword->since > inspection->draft || rx_asserts_nothing(schema, keyword) ||
        is_implied(&q, emitted)) {
        return harmless;
    }
    if (heeded(&q, "const") || heeded(&q, "enum")) {
        return harm_to_constants(&q, heeded(&q, "const"), heeded(&q, "enum"));
    }
    rx_inspection_begin(inspection, count_branches(&q));
    if (!heeded(&q, keyword->name) &&
        rx_branches_imply(inspection, schema, treatment, keyword, concerned)) {
        return harmless;
    }
    bool is_plain_string = treatment->types == RX_TYPE_STRING && !heeded(&q, "format");
    if (is_plain_string && (rx_text_is(q.keyword, "pattern") ||
                            (heeded(&q, "pattern") && rx_text_ends_with(q.keyword, "Length")))) {
        return harm_to_strings(&q);
    }
    if (rx_text_is(q.keyword, "oneOf") && heeded(&q, "oneOf") &&
        !rx_reason_for(treatment, q.keyword) &&
        rx_branches_are_disjoint(inspection, schema, context, false)) {
        return harmless;
    }
    rx_inspection_begin(inspection, 0);
    const rx_value *witness = find_witness(&q);
    /* Many validators take a format for a mere annotation, and a pattern beside it says more. */
    if (rx_text_is(q.keyword, "format")) {
        return (rx_harm){heeded(&q, "pattern") && !witness ? RX_SEVERITY_NOTE : RX_SEVERITY_WARNING,
                         witness};
    }
    return (rx_harm){witness || (rx_text_is(q.keyword, "pattern") && heeded(&q, "format"))
                         ? RX_SEVERITY_ERROR
                         : unproved_severity(&q, keyword),
                     witness};
}
