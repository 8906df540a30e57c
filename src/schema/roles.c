#include "schema/roles.h"

#include "schema/keywords.h"
#include "schema/reference.h"

typedef struct {
    RX_VECTOR(const rx_value *) schemas;
    bool is_negated;
} namesakes;

typedef struct {
    rx_marks marks;
    rx_resolver resolver;
    /* A chain of references has no limit of depth, so they wait here rather than on the stack. */
    rx_schema_starts waiting;
    /* By the last part of a name: the schemas that have it, and whether a negated reference does.
     */
    rx_text_map names;
} search;

static void visit_keywords(search *s, const rx_value *schema, rx_schema_role role);

static bool claim_schema(search *s, const rx_value *schema, rx_schema_role role) {
    return rx_value_is(schema, RX_VALUE_MAP) && rx_marks_set(&s->marks, schema, role);
}

static void visit_schema(search *s, const rx_value *schema, rx_schema_role role) {
    if (claim_schema(s, schema, role)) {
        visit_keywords(s, schema, role);
    }
}

/* Visits the schemas in a list or map, once however many aliases it has. */
static void visit_each(search *s, const rx_value *holder, rx_schema_role role) {
    if (rx_value_count(holder) && rx_marks_set(&s->marks, holder, RX_ROLE_COUNT + role)) {
        for (size_t i = 0; i < rx_value_count(holder); i++) {
            visit_schema(s, rx_value_at(holder, i), role);
        }
    }
}

static void visit_one_or_list(search *s, const rx_value *value, rx_schema_role role) {
    if (rx_value_is(value, RX_VALUE_LIST)) {
        visit_each(s, value, role);
    } else {
        visit_schema(s, value, role);
    }
}

static void postpone(search *s, const rx_value *schema, rx_schema_role role) {
    if (claim_schema(s, schema, role)) {
        RX_PUSH(s->marks.arena, s->waiting, (rx_schema_start){schema, role});
    }
}

/* A reference to an anchor or an id is taken to negate whatever it may mean.
 * `schema` has the name `uri`; if it is NULL, a negated reference does. */
static void match_name(search *s, rx_text uri, const rx_value *schema) {
    size_t pointer = rx_text_find(uri, "#/");
    uri.length = pointer && !schema ? pointer : uri.length;
    uri.length -= rx_text_ends_with(uri, "#");
    size_t start = uri.length;
    while (start && uri.data[start - 1] != '/' && uri.data[start - 1] != '#') {
        start--;
    }
    rx_text name = rx_text_slice(uri, start, uri.length);
    namesakes *found = rx_text_map_get(&s->names, name);
    if (!found) {
        found = RX_NEW(s->marks.arena, namesakes);
        rx_text_map_put(s->marks.arena, &s->names, name, found);
    }
    found->is_negated |= !schema;
    RX_PUSH(s->marks.arena, found->schemas, schema);
    while (found->is_negated && found->schemas.count) {
        postpone(s, found->schemas.items[--found->schemas.count], RX_ROLE_NEGATED);
    }
}

static void follow(search *s, const rx_value *reference, rx_schema_role role) {
    if (rx_value_is(reference, RX_VALUE_STRING)) {
        const rx_value *target = rx_resolve(&s->resolver, rx_value_text(reference));
        postpone(s, target ? target : rx_resolve_name(&s->resolver, rx_value_text(reference)),
                 role);
        if (!target && role == RX_ROLE_NEGATED) {
            match_name(s, rx_value_text(reference), NULL);
        }
    }
}

static void note_negation(search *s, const rx_value *schema, rx_text keyword,
                          const rx_value *value) {
    if (RX_TEXT_IS_ANY(keyword, "not", "if", "oneOf", "disallow") ||
        (rx_text_is(keyword, "contains") && rx_value_get(schema, "maxContains"))) {
        visit_one_or_list(s, value, RX_ROLE_NEGATED);
    } else if (RX_TEXT_IS_ANY(keyword, "$anchor", "$dynamicAnchor", "$id", "id") &&
               rx_value_is(value, RX_VALUE_STRING)) {
        match_name(s, rx_value_text(value), schema);
    }
}

static void visit_keywords(search *s, const rx_value *schema, rx_schema_role role) {
    bool is_negated = role == RX_ROLE_NEGATED;
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        const rx_value *value = rx_value_at(schema, i);
        rx_text keyword = rx_value_text(rx_value_key_at(schema, i));
        note_negation(s, schema, keyword, value);
        switch (rx_keyword_kind_of(keyword)) {
        case RX_KEYWORD_REFERENCE:
            follow(s, value, role);
            break;
        case RX_KEYWORD_IN_PLACE:
            visit_one_or_list(s, value, role);
            break;
        case RX_KEYWORD_CHILD:
            visit_one_or_list(s, value, is_negated ? role : RX_ROLE_VALUE);
            break;
        case RX_KEYWORD_PROPERTY_NAMES:
            visit_schema(s, value, is_negated ? role : RX_ROLE_KEY);
            break;
        case RX_KEYWORD_DEPENDENCIES:
        case RX_KEYWORD_PROPERTIES:
        case RX_KEYWORD_PATTERN_PROPERTIES:
            visit_each(s, value, is_negated ? role : RX_ROLE_VALUE);
            break;
        case RX_KEYWORD_DEFINITIONS:
            visit_each(s, value, RX_ROLE_DEFINITION);
            break;
        default:
            break;
        }
    }
}

rx_marks rx_find_schema_roles(rx_arena *arena, const rx_value *root, rx_schema_starts starts) {
    search s = {.marks = {.arena = arena}, .resolver = rx_resolver_for(arena, root)};
    for (size_t i = 0; i < starts.count; i++) {
        visit_schema(&s, starts.items[i].schema, starts.items[i].role);
    }
    while (s.waiting.count) {
        rx_schema_start next = s.waiting.items[--s.waiting.count];
        visit_keywords(&s, next.schema, next.role);
    }
    return s.marks;
}
