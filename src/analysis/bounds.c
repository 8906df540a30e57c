#include "analysis/bounds.h"

#include "base/limits.h"

static const rx_node no_text = {.kind = RX_NODE_SET};

/* A reference only matches some text. A verb or an unknown flag may change what is around it. */
static bool may_reach_outside(const rx_node *node, const void *unused) {
    (void)unused;
    return node->kind == RX_NODE_OPAQUE && node->construct != RX_CONSTRUCT_BACKREFERENCE;
}

static bool is_inexpressible(rx_pool *pool, const rx_node *node) {
    bool is_atomic = (node->kind == RX_NODE_GROUP && node->group == RX_GROUP_ATOMIC) ||
                     (node->kind == RX_NODE_REPEAT && node->greed == RX_POSSESSIVE);
    return node->kind == RX_NODE_OPAQUE ||
           (is_atomic && rx_language_of(pool, &(rx_reading){.root = node}).opaque);
}

static const rx_node *any_text(rx_arena *arena, rx_span span) {
    rx_node *character = rx_node_new(arena, RX_NODE_SET, RX_CONSTRUCT_OTHER, span);
    rx_node *repeat = rx_node_new(arena, RX_NODE_REPEAT, RX_CONSTRUCT_OTHER, span);
    character->set = rx_set_all;
    repeat->max = RX_UNBOUNDED;
    rx_node_adopt(arena, repeat, character);
    return repeat;
}

static const rx_node *bound(rx_pool *pool, const rx_node *node, bool upper) {
    if (is_inexpressible(pool, node)) {
        return upper ? any_text(&pool->arena, node->span) : &no_text;
    }
    if (node->kind == RX_NODE_SET) {
        return node;
    }
    rx_node *copy = rx_node_with_children(&pool->arena, node, node->children);
    for (size_t i = 0; i < node->children.count; i++) {
        copy->children.items[i] = bound(pool, node->children.items[i], upper != node->negated);
    }
    return copy;
}

static rx_difference find_with_bound(rx_pool *pool, rx_reading source, bool upper,
                                     const rx_language *target, rx_witness_kind kind) {
    source.root = bound(pool, source.root, upper);
    rx_language language = rx_language_of(pool, &source);
    return language.opaque ? (rx_difference){.kind = kind, .outcome = RX_UNDECIDED}
                           : rx_find_difference(pool, &language, target, kind, RX_MAX_BLAME_STEPS);
}

rx_difference rx_find_bounded_difference(rx_pool *pool, const rx_reading *source,
                                         const rx_language *target, rx_witness_kind kind) {
    rx_difference undecided = {.kind = kind, .outcome = RX_UNDECIDED};
    if (source->semantics.leftmost_first || rx_node_find(source->root, may_reach_outside, NULL)) {
        return undecided;
    }
    bool gained = kind == RX_WITNESS_GAINED;
    rx_difference sure = find_with_bound(pool, *source, gained, target, kind);
    if (sure.outcome == RX_FOUND && sure.severity > RX_SEVERITY_NOTE) {
        return sure;
    }
    rx_difference possible = find_with_bound(pool, *source, !gained, target, kind);
    bool settled = possible.outcome == RX_ABSENT ||
                   (sure.outcome == RX_FOUND && possible.severity == RX_SEVERITY_NOTE);
    return settled ? sure : undecided;
}
