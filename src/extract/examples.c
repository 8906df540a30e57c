#include "extract/examples.h"

#include "base/table.h"
#include "schema/graph.h"

/* A part of an example, and a schema that it must satisfy. */
typedef struct {
    const rx_schema *schema;
    const rx_value *instance;
    bool is_key;
} demand;

typedef struct {
    rx_arena *arena;
    rx_table seen;
    RX_VECTOR(demand) demands;
} walk;

static void add_demand(walk *w, demand next) {
    if (next.schema && rx_schema_is_object(next.schema) &&
        rx_table_put(&w->seen,
                     (rx_key){(uint32_t)rx_value_offset(next.schema->value),
                              (uint32_t)rx_value_offset(next.instance), next.is_key},
                     1)) {
        RX_PUSH(w->arena, w->demands, next);
    }
}

static size_t count_of(const rx_value *value, rx_value_kind kind) {
    return rx_value_is(value, kind) ? rx_value_count(value) : 0;
}

static const rx_schema *referenced(const rx_schema *schema, rx_keyword keyword) {
    rx_link link = rx_schema_link(schema, keyword);
    return link.is_ambiguous ? NULL : link.schema;
}

static bool has_other_type(const rx_schema *schema, demand d) {
    const rx_value *type = rx_schema_get(schema, RX_KW_TYPE);
    const char *name = d.is_key                                 ? "string"
                       : rx_value_is(d.instance, RX_VALUE_MAP)  ? "object"
                       : rx_value_is(d.instance, RX_VALUE_LIST) ? "array"
                                                                : "string";
    return rx_value_is(type, RX_VALUE_STRING) && !rx_text_is(rx_value_text(type), name);
}

/* The one branch that can take the instance's type, as in an optional field; else NULL. */
static const rx_schema *only_branch(rx_keyword keyword, demand d) {
    const rx_schema *only = NULL;
    size_t candidates = 0;
    for (size_t i = 0; i < rx_schema_count(d.schema, keyword); i++) {
        const rx_schema *branch = rx_schema_at(d.schema, keyword, i);
        if (!has_other_type(branch, d) && !has_other_type(referenced(branch, RX_KW_REF), d)) {
            only = branch;
            candidates++;
        }
    }
    return candidates == 1 ? only : NULL;
}

static void add_in_place(walk *w, demand d) {
    for (size_t i = 0; i < rx_schema_count(d.schema, RX_KW_ALL_OF); i++) {
        add_demand(w, (demand){rx_schema_at(d.schema, RX_KW_ALL_OF, i), d.instance, d.is_key});
    }
    add_demand(w, (demand){referenced(d.schema, RX_KW_REF), d.instance, d.is_key});
    add_demand(w, (demand){referenced(d.schema, RX_KW_DYNAMIC_REF), d.instance, d.is_key});
    add_demand(w, (demand){only_branch(RX_KW_ANY_OF, d), d.instance, d.is_key});
    add_demand(w, (demand){only_branch(RX_KW_ONE_OF, d), d.instance, d.is_key});
}

static void add_items(walk *w, demand d) {
    for (size_t i = 0; i < count_of(d.instance, RX_VALUE_LIST); i++) {
        add_demand(w, (demand){rx_schema_of_item(d.schema, i), rx_value_at(d.instance, i), false});
    }
}

static void add_members(walk *w, demand d) {
    const rx_schema *names = rx_schema_child(d.schema, RX_KW_PROPERTY_NAMES);
    const rx_schema *others = rx_schema_get(d.schema, RX_KW_PATTERN_PROPERTIES)
                                  ? NULL
                                  : rx_schema_child(d.schema, RX_KW_ADDITIONAL_PROPERTIES);
    for (size_t i = 0; i < count_of(d.instance, RX_VALUE_MAP); i++) {
        const rx_value *key = rx_value_key_at(d.instance, i);
        const rx_schema *own = rx_schema_named(d.schema, RX_KW_PROPERTIES, rx_value_text(key));
        add_demand(w, (demand){own ? own : others, rx_value_at(d.instance, i), false});
        add_demand(w, (demand){names, key, true});
    }
}

/* Whether nothing but its pattern could make `schema` refuse a string. */
static bool has_only_pattern(const rx_schema *schema) {
    for (size_t i = 0; i < schema->count; i++) {
        rx_keyword keyword = schema->members[i].keyword;
        bool is_string = keyword == RX_KW_TYPE &&
                         rx_text_is(rx_value_text(rx_schema_get(schema, keyword)), "string");
        if (rx_is_constraining(keyword) && !is_string &&
            !RX_KEYWORD_IS_ANY(keyword, RX_KW_PATTERN, RX_KW_REQUIRED)) {
            return false;
        }
    }
    return true;
}

static bool reaches_pattern(const rx_entry *entry, demand d) {
    return d.schema->value == entry->schema &&
           (d.is_key
                ? entry->context == RX_CONTEXT_PROPERTY_NAMES
                : entry->context == RX_CONTEXT_SCHEMA && rx_value_is(d.instance, RX_VALUE_STRING));
}

static void add_instances(rx_arena *arena, rx_examples *examples, const rx_entry *entry,
                          const rx_value *instances, bool accept) {
    walk w = {.arena = arena};
    const rx_schema *root =
        rx_schema_for(rx_index_schemas(arena, entry->root_schema), entry->root_schema);
    for (size_t i = 0; i < rx_value_count(instances); i++) {
        add_demand(&w, (demand){root, rx_value_at(instances, i), false});
    }
    bool is_partial = !accept && entry->schema != entry->root_schema;
    for (size_t i = 0; i < w.demands.count; i++) {
        demand d = w.demands.items[i];
        if (rx_schema_is_only_reference(d.schema)) {
            add_demand(&w, (demand){referenced(d.schema, RX_KW_REF), d.instance, d.is_key});
            continue;
        }
        if (reaches_pattern(entry, d) && (accept || has_only_pattern(d.schema))) {
            RX_PUSH(arena, *examples, (rx_example){d.instance, accept, is_partial});
        }
        add_in_place(&w, d);
        add_items(&w, d);
        add_members(&w, d);
    }
    rx_table_free(&w.seen);
}

static void add_list(rx_arena *arena, rx_examples *examples, const rx_entry *entry,
                     const rx_value *list, bool accept) {
    if (list && entry->root_schema) {
        add_instances(arena, examples, entry, list, accept);
    } else if (list) {
        for (size_t i = 0; i < rx_value_count(list); i++) {
            RX_PUSH(arena, *examples, (rx_example){rx_value_at(list, i), accept, false});
        }
    }
}

rx_examples rx_entry_examples(rx_arena *arena, const rx_entry *entry) {
    rx_examples examples = {0};
    add_list(arena, &examples, entry, entry->accept, true);
    add_list(arena, &examples, entry, entry->reject, false);
    return examples;
}
