#include "extract/examples.h"

#include "base/table.h"
#include "schema/keywords.h"
#include "schema/reference.h"

/* A part of an example, and a schema that it must satisfy. */
typedef struct {
    const rx_value *schema, *instance;
    bool is_key;
} demand;

typedef struct {
    rx_arena *arena;
    rx_resolver resolver;
    rx_table seen;
    RX_VECTOR(demand) demands;
} walk;

static void add_demand(walk *w, demand next) {
    if (rx_value_is(next.schema, RX_VALUE_MAP) &&
        rx_table_put(&w->seen,
                     (rx_key){(uint32_t)rx_value_offset(next.schema),
                              (uint32_t)rx_value_offset(next.instance), next.is_key},
                     1)) {
        RX_PUSH(w->arena, w->demands, next);
    }
}

static size_t count_of(const rx_value *value, rx_value_kind kind) {
    return rx_value_is(value, kind) ? rx_value_count(value) : 0;
}

static const rx_value *referenced(walk *w, const rx_value *schema, const char *keyword) {
    const rx_value *reference = rx_value_get(schema, keyword);
    if (!rx_value_is(reference, RX_VALUE_STRING)) {
        return NULL;
    }
    const rx_value *target = rx_resolve(&w->resolver, rx_value_text(reference));
    return target ? target : rx_resolve_name(&w->resolver, rx_value_text(reference));
}

static bool has_other_type(const rx_value *schema, demand d) {
    const rx_value *type = rx_value_get(schema, "type");
    const char *name = d.is_key                                 ? "string"
                       : rx_value_is(d.instance, RX_VALUE_MAP)  ? "object"
                       : rx_value_is(d.instance, RX_VALUE_LIST) ? "array"
                                                                : "string";
    return rx_value_is(type, RX_VALUE_STRING) && !rx_text_is(rx_value_text(type), name);
}

/* The one branch that can take the instance's type, as in an optional field; else NULL. */
static const rx_value *only_branch(walk *w, const char *keyword, demand d) {
    const rx_value *branches = rx_value_get(d.schema, keyword);
    const rx_value *only = NULL;
    size_t candidates = 0;
    for (size_t i = 0; i < count_of(branches, RX_VALUE_LIST); i++) {
        const rx_value *branch = rx_value_at(branches, i);
        if (!has_other_type(branch, d) && !has_other_type(referenced(w, branch, "$ref"), d)) {
            only = branch;
            candidates++;
        }
    }
    return candidates == 1 ? only : NULL;
}

static void add_in_place(walk *w, demand d) {
    const rx_value *all = rx_value_get(d.schema, "allOf");
    for (size_t i = 0; i < count_of(all, RX_VALUE_LIST); i++) {
        add_demand(w, (demand){rx_value_at(all, i), d.instance, d.is_key});
    }
    add_demand(w, (demand){referenced(w, d.schema, "$ref"), d.instance, d.is_key});
    add_demand(w, (demand){referenced(w, d.schema, "$dynamicRef"), d.instance, d.is_key});
    add_demand(w, (demand){only_branch(w, "anyOf", d), d.instance, d.is_key});
    add_demand(w, (demand){only_branch(w, "oneOf", d), d.instance, d.is_key});
}

static void add_items(walk *w, demand d) {
    const rx_value *rest = rx_value_get(d.schema, "items");
    const rx_value *first = rx_value_get(d.schema, "prefixItems");
    if (rx_value_is(rest, RX_VALUE_LIST)) {
        first = rest;
        rest = rx_value_get(d.schema, "additionalItems");
    }
    for (size_t i = 0; i < count_of(d.instance, RX_VALUE_LIST); i++) {
        const rx_value *schema = i < count_of(first, RX_VALUE_LIST) ? rx_value_at(first, i) : rest;
        add_demand(w, (demand){schema, rx_value_at(d.instance, i), false});
    }
}

static void add_members(walk *w, demand d) {
    const rx_value *properties = rx_value_get(d.schema, "properties");
    const rx_value *names = rx_value_get(d.schema, "propertyNames");
    const rx_value *others = rx_value_get(d.schema, "patternProperties")
                                 ? NULL
                                 : rx_value_get(d.schema, "additionalProperties");
    for (size_t i = 0; i < count_of(d.instance, RX_VALUE_MAP); i++) {
        const rx_value *key = rx_value_key_at(d.instance, i);
        const rx_value *own = rx_member_named(&w->resolver, properties, rx_value_text(key));
        add_demand(w, (demand){own ? own : others, rx_value_at(d.instance, i), false});
        add_demand(w, (demand){names, key, true});
    }
}

/* Whether nothing but its pattern could make `schema` refuse a string. */
static bool has_only_pattern(const rx_value *schema) {
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        rx_text name = rx_value_text(rx_value_key_at(schema, i));
        rx_keyword_kind kind = rx_keyword_kind_of(name);
        bool is_inert = (kind == RX_KEYWORD_ANNOTATION && !rx_text_is(name, "format")) ||
                        kind == RX_KEYWORD_UNKNOWN || kind == RX_KEYWORD_DEFINITIONS ||
                        RX_TEXT_IS_ANY(name, "$schema", "$id", "$anchor", "$dynamicAnchor");
        bool is_string =
            rx_text_is(name, "type") && rx_text_is(rx_value_text(rx_value_at(schema, i)), "string");
        if (!is_inert && !is_string && !rx_text_is(name, "pattern")) {
            return false;
        }
    }
    return true;
}

static bool reaches_pattern(const rx_entry *entry, demand d) {
    return d.schema == entry->schema && (d.is_key ? entry->context == RX_CONTEXT_PROPERTY_NAMES
                                                  : entry->context == RX_CONTEXT_SCHEMA &&
                                                        rx_value_is(d.instance, RX_VALUE_STRING));
}

static void add_instances(rx_arena *arena, rx_examples *examples, const rx_entry *entry,
                          const rx_value *instances, bool accept) {
    walk w = {.arena = arena, .resolver = rx_resolver_for(arena, entry->root_schema)};
    for (size_t i = 0; i < rx_value_count(instances); i++) {
        add_demand(&w, (demand){entry->root_schema, rx_value_at(instances, i), false});
    }
    bool is_partial = !accept && entry->schema != entry->root_schema;
    for (size_t i = 0; i < w.demands.count; i++) {
        demand d = w.demands.items[i];
        if (reaches_pattern(entry, d)) {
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
    if (!list) {
        return;
    }
    if (!entry->root_schema) {
        for (size_t i = 0; i < rx_value_count(list); i++) {
            RX_PUSH(arena, *examples, (rx_example){rx_value_at(list, i), accept, false});
        }
    } else if (accept || has_only_pattern(entry->schema)) {
        add_instances(arena, examples, entry, list, accept);
    }
}

rx_examples rx_entry_examples(rx_arena *arena, const rx_entry *entry) {
    rx_examples examples = {0};
    add_list(arena, &examples, entry, entry->accept, true);
    add_list(arena, &examples, entry, entry->reject, false);
    return examples;
}
