/* Proves that whatever a backend emits for the branches of a schema meets a keyword beside them.
 * Of a branch it relies only on what the backend enforces, or on a repetition of that very keyword,
 * which the survey judges in its own place. */
#include "base/memory.h"
#include "schema/inspection.h"

typedef struct {
    rx_inspection *in;
    rx_table proved;
    const rx_value *anything, *nothing; /* the schemas true and false */
} proof;

/* A keyword to be met by the values of some types. */
typedef struct {
    const rx_value *schema;
    const rx_assertion_keyword *keyword;
    rx_types types;
    bool holds_source; /* the source is one of the branches of `schema` */
} goal;

/* A schema object that the backend emits values for. */
typedef struct {
    const rx_value *schema;
    const rx_treatment *treatment;
} source;

static bool implies_keyword(proof *p, const rx_value *schema, goal g);

static const rx_value *heeded(source s, const char *keyword) {
    return rx_regard_of(s.treatment, rx_text_of(keyword)) >= RX_PARTLY_ENFORCED
               ? rx_value_get(s.schema, keyword)
               : NULL;
}

static bool is_false(const rx_value *schema) {
    return rx_value_is(schema, RX_VALUE_BOOLEAN) && !rx_value_is_true(schema);
}

static bool implies_schema(proof *p, const rx_value *schema, const rx_value *wanted,
                           rx_types types) {
    if (!wanted || !rx_inspection_step(p->in)) {
        return false;
    }
    if (!rx_value_is(wanted, RX_VALUE_MAP)) {
        return rx_value_is_true(wanted) || is_false(schema);
    }
    for (size_t i = 0; i < rx_value_count(wanted); i++) {
        const rx_assertion_keyword *keyword =
            rx_find_assertion(rx_value_text(rx_value_key_at(wanted, i)));
        if (keyword && !rx_asserts_nothing(wanted, keyword) &&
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

static bool agree_on(rx_inspection *in, const rx_value *a, const rx_value *b, const char *keyword) {
    a = rx_value_get(a, keyword);
    b = rx_value_get(b, keyword);
    return a ? rx_values_equal(in, a, b) && is_written_out(in, a) : !b;
}

static bool repeats(rx_inspection *in, const rx_value *schema, goal g) {
    /* The meaning of the first of each pair depends on the second. */
    static const char *const companions[][2] = {
        {"additionalItems", "items"},
        {"additionalProperties", "patternProperties"},
        {"additionalProperties", "properties"},
        {"contains", "maxContains"},
        {"contains", "minContains"},
        {"exclusiveMaximum", "maximum"},
        {"exclusiveMinimum", "minimum"},
        {"if", "else"},
        {"if", "then"},
        {"items", "prefixItems"},
    };
    rx_text name = rx_text_of(g.keyword->name);
    bool is_same = schema != g.schema && !rx_text_starts_with(name, "unevaluated") &&
                   agree_on(in, schema, g.schema, g.keyword->name);
    for (size_t i = 0; is_same && i < RX_COUNT(companions); i++) {
        is_same =
            !rx_text_is(name, companions[i][0]) || agree_on(in, schema, g.schema, companions[i][1]);
    }
    return is_same;
}

static bool value_meets(proof *p, const rx_value *value, goal g) {
    return is_written_out(p->in, value) &&
           (!(rx_type_of(value) & g.types) ||
            rx_meets_keyword(p->in, g.schema, rx_text_of(g.keyword->name), value) == RX_YES);
}

/* Where there are few enough values to try each. */
static bool by_values(proof *p, source s, goal g) {
    if (heeded(s, "const")) {
        return value_meets(p, heeded(s, "const"), g);
    }
    const rx_value *listed = g.types & ~(RX_TYPE_NULL | RX_TYPE_BOOLEAN) || heeded(s, "enum")
                                 ? heeded(s, "enum")
                                 : rx_specimen_of(p->in, "[null,true,false]");
    bool holds = rx_value_is(listed, RX_VALUE_LIST);
    for (size_t i = 0; holds && i < rx_value_count(listed); i++) {
        holds = value_meets(p, rx_value_at(listed, i), g);
    }
    return holds;
}

static bool by_branches(proof *p, source s, goal g) {
    static const char *const lists[] = {"allOf", "anyOf", "oneOf"};
    const rx_value *reference = heeded(s, "$ref");
    rx_link link = rx_follow(p->in, reference);
    bool holds = link.schema && rx_backend_follows(p->in, reference, link) &&
                 implies_keyword(p, link.schema, g);
    for (size_t k = 0; !holds && k < RX_COUNT(lists); k++) {
        const rx_value *list = heeded(s, lists[k]);
        size_t count = rx_value_is(list, RX_VALUE_LIST) ? rx_value_count(list) : 0;
        bool needs_each = k > 0;
        holds = needs_each && count;
        for (size_t i = 0; holds == needs_each && i < count && p->in->steps; i++) {
            holds = implies_keyword(p, rx_value_at(list, i), g);
        }
    }
    return holds;
}

static bool by_bounds(source s, rx_text name, double wanted) {
    static const struct {
        const char *inclusive, *exclusive;
        double sign;
    } bounds[] = {
        {"minimum", "exclusiveMinimum", 1},
        {"maximum", "exclusiveMaximum", -1},
        {"minLength", "", 1},
        {"maxLength", "", -1},
        {"minItems", "", 1},
        {"maxItems", "", -1},
        {"minProperties", "", 1},
        {"maxProperties", "", -1},
    };
    double own = 0;
    for (size_t i = 0; i < RX_COUNT(bounds); i++) {
        bool is_inclusive = rx_text_is(name, bounds[i].inclusive);
        if (is_inclusive || rx_text_is(name, bounds[i].exclusive)) {
            return (rx_value_number(heeded(s, bounds[i].inclusive), &own) &&
                    (own == wanted ? is_inclusive : (own - wanted) * bounds[i].sign > 0)) ||
                   (rx_value_number(heeded(s, bounds[i].exclusive), &own) &&
                    (own - wanted) * bounds[i].sign >= 0);
        }
    }
    return rx_text_is(name, "multipleOf") && wanted >= 1 && rx_is_whole_number(wanted) &&
           rx_value_number(heeded(s, "multipleOf"), &own) && rx_is_whole_number(own / wanted);
}

static bool by_required(proof *p, source s, const rx_value *names) {
    bool needs_declaration = rx_regard_of(s.treatment, rx_text_of("required")) != RX_ENFORCED;
    bool holds = heeded(s, "required") && rx_value_is(names, RX_VALUE_LIST);
    for (size_t i = 0; holds && i < rx_value_count(names); i++) {
        rx_text name = rx_value_text(rx_value_at(names, i));
        holds = is_written_out(p->in, rx_value_at(names, i)) &&
                rx_is_required(p->in, s.schema, name) &&
                (!needs_declaration ||
                 (heeded(s, "properties") && rx_declaration_of(p->in, s.schema, name)));
    }
    return holds;
}

static bool asserts_only_type(const rx_value *schema) {
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        rx_text name = rx_value_text(rx_value_key_at(schema, i));
        if (rx_find_assertion(name) && !rx_text_is(name, "type")) {
            return false;
        }
    }
    return true;
}

/* The schema of the members or items that the source does not list. A backend that closes other
 * objects and arrays may still take a bare type for any value of it. */
static const rx_value *rest_of(proof *p, source s, const char *keyword, const char *unevaluated) {
    if (heeded(s, keyword)) {
        return heeded(s, keyword);
    }
    bool is_closed = s.treatment->closed && !heeded(s, unevaluated) && !asserts_only_type(s.schema);
    return is_closed ? p->nothing : p->anything;
}

static bool by_items(proof *p, source s, const rx_value *wanted) {
    const rx_value *first = heeded(s, "prefixItems");
    bool holds = !rx_value_is(first, RX_VALUE_UNKNOWN) &&
                 implies_schema(p, rest_of(p, s, "items", "unevaluatedItems"), wanted, RX_TYPE_ANY);
    for (size_t i = 0; holds && first && i < rx_value_count(first); i++) {
        holds = implies_schema(p, rx_value_at(first, i), wanted, RX_TYPE_ANY);
    }
    return holds;
}

static bool by_members(proof *p, source s, goal g, const rx_value *wanted) {
    rx_text name = rx_text_of(g.keyword->name);
    const rx_value *declared = heeded(s, "properties");
    const rx_value *rest = rest_of(p, s, "additionalProperties", "unevaluatedProperties");
    bool is_about_declared = rx_text_is(name, "properties");
    /* A closed source has no other members, and often far fewer than the goal describes. */
    const rx_value *names = is_about_declared && !is_false(rest) ? wanted : declared;
    if (heeded(s, "patternProperties") || heeded(s, "propertyNames") ||
        (declared && !rx_value_is(declared, RX_VALUE_MAP)) ||
        (is_about_declared && !rx_value_is(wanted, RX_VALUE_MAP))) {
        return false;
    }
    bool holds = is_about_declared || implies_schema(p, rest, wanted, RX_TYPE_ANY);
    /* What a branch declares is evaluated. */
    if (g.holds_source && rx_text_is(name, "unevaluatedProperties")) {
        return holds;
    }
    for (size_t i = 0; holds && names && i < rx_value_count(names); i++) {
        rx_text key = rx_value_text(rx_value_key_at(names, i));
        const rx_value *own = declared ? rx_declaration_of(p->in, s.schema, key) : NULL;
        const rx_value *asked = rx_declaration_of(p->in, g.schema, key);
        holds = is_about_declared
                    ? !asked || implies_schema(p, own ? own : rest, asked, RX_TYPE_ANY)
                    : asked || implies_schema(p, own, wanted, RX_TYPE_ANY);
    }
    return holds;
}

/* For a goal that is itself made of schemas for the same instance. */
static bool by_parts(proof *p, source s, goal g, const rx_value *wanted) {
    rx_text name = rx_text_of(g.keyword->name);
    if (rx_text_is(name, "$ref")) {
        return implies_schema(p, s.schema, rx_follow(p->in, wanted).schema, g.types);
    }
    if (!RX_TEXT_IS_ANY(name, "allOf", "anyOf") || !rx_value_is(wanted, RX_VALUE_LIST)) {
        return false;
    }
    bool needs_each = rx_text_is(name, "allOf");
    bool holds = needs_each;
    for (size_t i = 0; holds == needs_each && i < rx_value_count(wanted) && p->in->steps; i++) {
        holds = implies_schema(p, s.schema, rx_value_at(wanted, i), g.types);
    }
    return holds;
}

static bool by_own_keywords(proof *p, source s, goal g) {
    rx_text name = rx_text_of(g.keyword->name);
    const rx_value *wanted = rx_value_get(g.schema, g.keyword->name);
    double number = 0;
    if (rx_value_number(wanted, &number)) {
        return by_bounds(s, name, number);
    }
    if (rx_text_is(name, "required")) {
        return by_required(p, s, wanted);
    }
    if (RX_TEXT_IS_ANY(name, "items", "unevaluatedItems")) {
        return by_items(p, s, wanted);
    }
    if (RX_TEXT_IS_ANY(name, "properties", "additionalProperties", "unevaluatedProperties")) {
        return by_members(p, s, g, wanted);
    }
    return by_parts(p, s, g, wanted);
}

static bool implies_under(proof *p, source s, goal g) {
    g.types &= g.keyword->types & rx_emitted_types(p->in, s.schema, s.treatment);
    if (rx_text_is(rx_text_of(g.keyword->name), "type")) {
        return is_written_out(p->in, rx_value_get(g.schema, "type")) &&
               !(g.types & ~rx_declared_types(g.schema));
    }
    return !g.types || by_values(p, s, g) || by_branches(p, s, g) || by_own_keywords(p, s, g);
}

static bool implies_keyword(proof *p, const rx_value *schema, goal g) {
    if (!rx_value_is(schema, RX_VALUE_MAP)) {
        return is_false(schema);
    }
    /* The key of a keyword would not tell its schema, since YAML's merge keys share members. */
    rx_key key = {(uint32_t)rx_value_offset(schema), (uint32_t)rx_value_offset(g.schema),
                  (rx_assertion_number(g.keyword) * (RX_TYPE_ANY + 1) + g.types) << 1 |
                      g.holds_source};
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

bool rx_branches_imply(rx_inspection *inspection, const rx_value *schema,
                       const rx_treatment *treatment, const rx_assertion_keyword *keyword,
                       rx_types types) {
    proof p = {.in = inspection,
               .anything = rx_specimen_of(inspection, "true"),
               .nothing = rx_specimen_of(inspection, "false")};
    bool holds = by_branches(&p, (source){schema, treatment}, (goal){schema, keyword, types, true});
    rx_table_free(&p.proved);
    return holds && inspection->steps > 0;
}
