#include "schema/roles.h"

#include "schema/graph.h"

typedef struct {
    const rx_schema *schema;
    rx_schema_role role;
} use;

typedef struct {
    rx_marks marks;
    rx_arena scratch;
    RX_VECTOR(use) waiting; /* a chain of references has no limit of depth */
    /* The schemas with an id or an anchor, until a negated reference may mean any of them. */
    rx_schemas named;
    bool negates_named;
} search;

static void add(search *s, const rx_schema *schema, rx_schema_role role) {
    if (rx_schema_is_object(schema) && rx_marks_set(&s->marks, schema->value, role)) {
        RX_PUSH(&s->scratch, s->waiting, (use){schema, role});
    }
}

/* A list or map is gone through once, however many aliases it has. */
static void add_under(search *s, const rx_schema *schema, rx_keyword keyword, rx_schema_role role) {
    size_t count = rx_schema_count(schema, keyword);
    add(s, rx_schema_child(schema, keyword), role);
    if (count && rx_marks_set(&s->marks, rx_schema_get(schema, keyword), RX_ROLE_COUNT + role)) {
        for (size_t i = 0; i < count; i++) {
            add(s, rx_schema_at(schema, keyword, i), role);
        }
    }
}

static void follow(search *s, const rx_schema *schema, rx_keyword keyword, rx_schema_role role) {
    rx_link link = rx_schema_link(schema, keyword);
    rx_text reference = rx_value_text(rx_schema_get(schema, keyword));
    add(s, link.schema, role);
    /* Most backends start a pointer at the root, whatever id is around it. */
    if (rx_text_starts_with(reference, "#/")) {
        add(s, rx_resolve(&schema->resource->graph->root, reference).schema, role);
    } else if (role == RX_ROLE_NEGATED) {
        s->negates_named |= !link.schema || link.is_ambiguous || keyword != RX_KW_REF;
    }
}

static rx_schema_role role_under(rx_keyword keyword, rx_schema_role role) {
    rx_keyword_kind kind = rx_keywords[keyword].kind;
    if (kind == RX_KEYWORD_DEFINITIONS) {
        return RX_ROLE_DEFINITION;
    }
    if (kind == RX_KEYWORD_IN_PLACE || role == RX_ROLE_NEGATED) {
        return role;
    }
    return kind == RX_KEYWORD_PROPERTY_NAMES ? RX_ROLE_KEY : RX_ROLE_VALUE;
}

static void visit(search *s, const rx_schema *schema, rx_schema_role role) {
    for (size_t i = 0; i < schema->count; i++) {
        rx_keyword keyword = schema->members[i].keyword;
        if (RX_KEYWORD_IS_ANY(keyword, RX_KW_NOT, RX_KW_IF, RX_KW_ONE_OF, RX_KW_DISALLOW) ||
            (keyword == RX_KW_CONTAINS && rx_schema_get(schema, RX_KW_MAX_CONTAINS))) {
            add_under(s, schema, keyword, RX_ROLE_NEGATED);
        }
        if (rx_keywords[keyword].kind == RX_KEYWORD_REFERENCE) {
            follow(s, schema, keyword, role);
        } else if (rx_keywords[keyword].kind >= RX_KEYWORD_IN_PLACE &&
                   rx_value_count(rx_schema_get(schema, keyword))) {
            add_under(s, schema, keyword, role_under(keyword, role));
        } else if (RX_KEYWORD_IS_ANY(keyword, RX_KW_ANCHOR, RX_KW_DYNAMIC_ANCHOR,
                                     RX_KW_RECURSIVE_ANCHOR, RX_KW_ID, RX_KW_LEGACY_ID)) {
            RX_PUSH(&s->scratch, s->named, schema);
        }
    }
}

rx_marks rx_find_schema_roles(rx_arena *arena, const rx_value *root, rx_schema_starts starts) {
    search s = {.marks = {.arena = arena}};
    rx_schema_graph *graph = rx_index_schemas(&s.scratch, root);
    for (size_t i = 0; i < starts.count; i++) {
        add(&s, rx_schema_for(graph, starts.items[i].schema), starts.items[i].role);
    }
    while (s.waiting.count) {
        use next = s.waiting.items[--s.waiting.count];
        visit(&s, next.schema, next.role);
        while (s.negates_named && s.named.count) {
            add(&s, s.named.items[--s.named.count], RX_ROLE_NEGATED);
        }
    }
    rx_arena_free(&s.scratch);
    return s.marks;
}
