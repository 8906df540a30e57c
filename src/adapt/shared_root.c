/* The schemas of one document may refer to one another, so a change for one can outdate what was
 * found of another. */
#include "adapt/faults.h"

typedef struct {
    rx_arena *arena;
    rx_text_map met;
    rx_schemas pending;
    bool has_changed;
} search;

typedef struct {
    search *s;
    const rx_schema *parent;
} visit;

static bool is_as_judged(const rx_tree *node, const rx_value *value) {
    bool is = node->value == value && node->kind == rx_value_kind_of(value) &&
              node->members.count == rx_value_count(value) &&
              rx_text_equal(node->text, rx_value_text(value));
    for (size_t i = 0; is && i < rx_unfolded_count(node); i++) {
        rx_tree_member member = rx_tree_members(node)[i];
        is = (!member.key.data || rx_text_equal(member.key, rx_value_name_at(value, i))) &&
             is_as_judged(member.value, rx_value_at(value, i));
    }
    return is;
}

static void add_pending(search *s, const rx_schema *schema) {
    size_t offset = schema ? rx_value_offset(schema->value) : 0;
    if (schema && rx_text_map_put(s->arena, &s->met, RX_BYTES_OF(offset), NULL)) {
        RX_PUSH(s->arena, s->pending, schema);
    }
}

static void visit_inner(void *context, rx_tree *node);

static void find_references(search *s, const rx_tree *node, const rx_schema *schema) {
    add_pending(s, rx_schema_target(schema));
    /* These may lead anywhere. */
    s->has_changed |= rx_tree_get(node, "$dynamicRef") || rx_tree_get(node, "$recursiveRef");
    rx_visit_inner_schemas(node, visit_inner, &(visit){s, schema});
}

static void visit_inner(void *context, rx_tree *node) {
    const visit *v = context;
    if (!node->is_folded) {
        find_references(v->s, node, rx_subschema(v->parent, node->value));
    }
}

bool rx_list_if_unchanged(rx_adapter *a, rx_arena *arena, rx_trees *reached) {
    search s = {.arena = arena};
    add_pending(&s, a->inspection->schema);
    for (size_t i = 0; i < s.pending.count && !s.has_changed; i++) {
        const rx_schema *schema = s.pending.items[i];
        rx_tree *node = rx_node_for(a->root, schema->value);
        if (!node || !is_as_judged(node, schema->value)) {
            return false;
        }
        RX_PUSH(arena, *reached, node);
        if (!node->is_folded) {
            find_references(&s, node, schema);
        }
    }
    return !s.has_changed;
}
