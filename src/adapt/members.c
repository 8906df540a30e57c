/* Which schemas apply to a member of an object. */
#include "adapt/rules.h"

rx_tree *rx_schema_of_member(rx_adapter *a, const rx_tree *schema, rx_text name) {
    const rx_tree *patterns = rx_tree_get(schema, "patternProperties");
    const rx_tree *found = rx_tree_named(rx_tree_get(schema, "properties"), name);
    for (size_t i = 0; i < rx_tree_count(patterns); i++) {
        rx_answer matches =
            rx_matches(rx_inspection_begin(a->inspection, 0), a->inspection->query->source,
                       rx_tree_members(patterns)[i].key, name);
        if (matches == RX_UNSURE) {
            return NULL;
        }
        found = matches == RX_YES ? rx_conjoin(a, found, rx_tree_at(patterns, i)) : found;
    }
    return rx_conjoin(a, found ? found : rx_tree_get(schema, "additionalProperties"), NULL);
}

/* Adds the names that `own` declares. Returns whether each one's schema is known. */
static bool add_declared(rx_adapter *a, rx_tree *merged, const rx_tree *own, const rx_tree *first,
                         const rx_tree *second) {
    const rx_tree *declared = rx_tree_get(own, "properties");
    for (size_t i = 0; i < rx_tree_count(declared); i++) {
        rx_text name = rx_tree_members(declared)[i].key;
        if (own == second && rx_tree_named(rx_tree_get(first, "properties"), name)) {
            continue;
        }
        const rx_tree *of_first = rx_schema_of_member(a, first, name);
        const rx_tree *of_second = rx_schema_of_member(a, second, name);
        if (!of_first || !of_second) {
            return false;
        }
        rx_tree *both = rx_conjoin(a, of_first, of_second);
        /* What forbids a member is not always the schema that declares it. */
        const rx_input_parts *causes = rx_tree_is_false(both) ? both->parts : NULL;
        both->parts = rx_tree_at(declared, i)->parts;
        rx_add_parts(a->arena, both, causes);
        rx_tree_push(a->arena, merged, (rx_tree_member){name, both});
    }
    return true;
}

/* The patterns of `own`, with what `other` asks of the names that they match. */
static void add_patterns(rx_adapter *a, rx_tree *merged, const rx_tree *own, const rx_tree *other) {
    const rx_tree *patterns = rx_tree_get(own, "patternProperties");
    for (size_t i = 0; i < rx_tree_count(patterns); i++) {
        rx_text key = rx_tree_members(patterns)[i].key;
        rx_tree *value = rx_conjoin(a, rx_tree_named(merged, key), rx_tree_at(patterns, i));
        rx_tree_put(a->arena, merged, key,
                    rx_conjoin(a, value, rx_tree_get(other, "additionalProperties")));
        merged->parts = patterns->parts;
    }
}

bool rx_merge_members(rx_adapter *a, rx_tree *first, const rx_tree *second) {
    const rx_tree *others[] = {rx_tree_get(first, "additionalProperties"),
                               rx_tree_get(second, "additionalProperties")};
    bool has_patterns[] = {rx_tree_count(rx_tree_get(first, "patternProperties")),
                           rx_tree_count(rx_tree_get(second, "patternProperties"))};
    bool is_closed = rx_is_closed(first) || rx_is_closed(second);
    /* A pattern also applies to declared names, which the other side's rest does not. */
    if (!is_closed && ((has_patterns[0] && !rx_takes_anything(a, others[1])) ||
                       (has_patterns[1] && !rx_takes_anything(a, others[0])))) {
        return false;
    }
    rx_tree *declared = rx_new_map(&a->maker);
    if (!add_declared(a, declared, first, first, second) ||
        !add_declared(a, declared, second, first, second)) {
        return false;
    }
    rx_tree *patterns = rx_new_map(&a->maker);
    if (!is_closed) {
        add_patterns(a, patterns, first, second);
        add_patterns(a, patterns, second, first);
    }
    const rx_tree *written = rx_tree_get(first, "properties");
    written = written ? written : rx_tree_get(second, "properties");
    if (written) {
        declared->parts = written->parts;
        rx_tree_set(a->arena, first, "properties", declared);
    }
    if (patterns->members.count) {
        rx_tree_set(a->arena, first, "patternProperties", patterns);
    } else {
        rx_tree_remove(first, "patternProperties");
    }
    if (others[0] || others[1]) {
        rx_tree *rest = rx_conjoin(a, others[0], others[1]);
        rest->parts = others[!others[0]]->parts;
        rx_tree_set(a->arena, first, "additionalProperties", rest);
    }
    return true;
}
