/* Turns a tree into a term that keeps priorities, in the shape of a Thompson automaton. Nothing is
 * simplified away: a thread that can never match still keeps its matcher alive. */
#include "regex/automata/builder.h"

static const rx_term preference = {.kind = RX_TERM_PREFER};

static const rx_term *build_items(rx_builder *builder, rx_nodes items, size_t from, size_t to) {
    const rx_term *rest = builder->pool->empty;
    for (size_t i = to; i-- > from;) {
        rest = rx_term_cat(builder->pool, rx_build_ordered(builder, items.items[i]), rest);
    }
    return rest;
}

static bool is_capture(const rx_node *node) {
    return rx_node_is_group(node, RX_GROUP_CAPTURE);
}

static bool all_share_item(rx_builder *builder, const rx_nodes *branches, size_t count,
                           size_t index) {
    const rx_term *shared = NULL;
    for (size_t i = 0; i < count; i++) {
        if (branches[i].count < 2 || index >= branches[i].count ||
            rx_node_find(branches[i].items[index], is_capture)) {
            return false;
        }
        const rx_term *item = rx_build_ordered(builder, branches[i].items[index]);
        if (shared && item != shared) {
            return false;
        }
        shared = item;
    }
    return true;
}

/* What all branches open with is matched once, before the choice. That changes priorities:
 * .*a|.*b becomes .*(?:a|b). */
static const rx_term *build_choice(rx_builder *builder, const rx_node *node) {
    rx_pool *pool = builder->pool;
    size_t count = node->children.count;
    rx_nodes *branches = RX_NEW_ARRAY(&pool->arena, rx_nodes, count);
    for (size_t i = 0; i < count; i++) {
        rx_flatten(&pool->arena, node->children.items[i], &branches[i]);
    }
    size_t shared = 0;
    while (!pool->spent && all_share_item(builder, branches, count, shared)) {
        shared++;
    }
    size_t base = pool->stack.count;
    for (size_t i = 0; i < count; i++) {
        rx_pool_push(pool, build_items(builder, branches[i], shared, branches[i].count));
    }
    const rx_term *choice = rx_pool_pop_exact(pool, base, &preference);
    return rx_term_cat(pool, build_items(builder, branches[0], 0, shared), choice);
}

static const rx_term *build_repeat(rx_builder *builder, const rx_node *node) {
    rx_pool *pool = builder->pool;
    const rx_term *body = rx_build_ordered(builder, node->children.items[0]);
    rx_order order = node->greed == RX_LAZY ? RX_FEWEST_FIRST : RX_MOST_FIRST;
    if (node->min == 0 && node->max == RX_UNBOUNDED && body->may_be_empty) {
        return rx_term_repeat(pool, rx_term_repeat(pool, body, 1, node->max, order), 0, 1, order);
    }
    return rx_term_repeat(pool, body, node->min, node->max, order);
}

static const rx_term *build_node(rx_builder *builder, const rx_node *node) {
    rx_pool *pool = builder->pool;
    if (node->kind == RX_NODE_SET) {
        rx_term shape = {.kind = RX_TERM_SET, .set = rx_build_members(builder, node)};
        return rx_pool_pop_exact(pool, pool->stack.count, &shape);
    }
    if (node->kind == RX_NODE_ASSERTION && node->assertion != RX_ASSERT_END_OR_FINAL_NEWLINE) {
        return rx_pool_wrap(pool, rx_build(builder, node), &preference);
    }
    if (node->kind == RX_NODE_CHOICE) {
        return build_choice(builder, node);
    }
    if (node->kind == RX_NODE_REPEAT && node->greed != RX_POSSESSIVE) {
        return build_repeat(builder, node);
    }
    if (node->kind == RX_NODE_EMPTY || rx_node_is_series(node)) {
        return build_items(builder, node->children, 0, node->children.count);
    }
    rx_build_opaque(builder, node);
    return pool->empty;
}

const rx_term *rx_build_ordered(rx_builder *builder, const rx_node *node) {
    if (!rx_pool_enter(builder->pool)) {
        return builder->pool->empty;
    }
    const rx_term *term = build_node(builder, node);
    rx_pool_leave(builder->pool);
    return term;
}
