#include "inventory/schema_roles.h"

#include "inventory/keywords.h"
#include "inventory/reference.h"

typedef struct {
    rx_marks marks;
    rx_resolver resolver;
    /* A chain of references has no limit of depth, so they wait here rather than on the stack. */
    rx_schema_starts waiting;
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

static void follow(search *s, const rx_value *reference, rx_schema_role role) {
    if (rx_value_is(reference, RX_VALUE_STRING)) {
        const rx_value *target = rx_resolve(&s->resolver, rx_value_text(reference));
        if (claim_schema(s, target, role)) {
            RX_PUSH(s->marks.arena, s->waiting, (rx_schema_start){target, role});
        }
    }
}

static void visit_keywords(search *s, const rx_value *schema, rx_schema_role role) {
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        const rx_value *value = rx_value_at(schema, i);
        switch (rx_keyword_kind_of(rx_value_text(rx_value_key_at(schema, i)))) {
        case RX_KEYWORD_REFERENCE:
            follow(s, value, role);
            break;
        case RX_KEYWORD_IN_PLACE:
            visit_one_or_list(s, value, role);
            break;
        case RX_KEYWORD_CHILD:
            visit_one_or_list(s, value, RX_ROLE_VALUE);
            break;
        case RX_KEYWORD_PROPERTY_NAMES:
            visit_schema(s, value, RX_ROLE_KEY);
            break;
        case RX_KEYWORD_DEPENDENCIES:
        case RX_KEYWORD_PROPERTIES:
        case RX_KEYWORD_PATTERN_PROPERTIES:
            visit_each(s, value, RX_ROLE_VALUE);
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
