/* Encloses a language that no automaton can express between two that one can. */
#include "base/limits.h"
#include "regex/analysis/difference.h"

static const rx_node no_text = {.kind = RX_NODE_SET};

/* A reference only matches some text. A verb or an unknown flag may change what is around it. */
static bool may_reach_outside(const rx_node *node) {
    return node->kind == RX_NODE_OPAQUE && node->construct != RX_CONSTRUCT_BACKREFERENCE;
}

static bool is_inexpressible(rx_pool *pool, const rx_node *node) {
    return node->kind == RX_NODE_OPAQUE ||
           (rx_node_is_atomic(node) &&
            rx_language_of(pool, &(rx_pattern_reading){.root = node}).opaque);
}

static const rx_node *bound(rx_pool *pool, const rx_node *node, bool upper) {
    if (is_inexpressible(pool, node)) {
        const rx_node *any = rx_node_of_set(&pool->arena, rx_set_all, node->span);
        return upper ? rx_node_of_repeat(&pool->arena, any, 0, RX_UNBOUNDED) : &no_text;
    }
    if (node->kind == RX_NODE_SET) {
        return node;
    }
    rx_node *copy = rx_node_copy(&pool->arena, node);
    for (size_t i = 0; i < node->children.count; i++) {
        copy->children.items[i] = bound(pool, node->children.items[i], upper != node->negated);
    }
    return copy;
}

/* Still opaque if the model cannot be bounded. */
static rx_language bound_language(rx_pool *pool, const rx_model *model, bool upper) {
    rx_pattern_reading reading = model->reading;
    if (!model->language.opaque || reading.semantics.leftmost_first ||
        reading.semantics.json != RX_JSON_VALUE || rx_node_find(reading.root, may_reach_outside)) {
        return model->language;
    }
    reading.root = bound(pool, reading.root, upper);
    return rx_language_of(pool, &reading);
}

static rx_difference find_between(rx_pool *pool, const rx_model *source, const rx_model *target,
                                  rx_witness_kind kind, bool source_is_upper) {
    rx_language from = bound_language(pool, source, source_is_upper);
    rx_language to = bound_language(pool, target, !source_is_upper);
    return from.opaque || to.opaque
               ? (rx_difference){.kind = kind, .outcome = RX_UNDECIDED}
               : rx_find_difference(pool, &from, &to, kind, RX_MAX_BLAME_STEPS);
}

rx_difference rx_find_bounded_difference(rx_pool *pool, const rx_model *source,
                                         const rx_model *target, rx_witness_kind kind) {
    bool gained = kind == RX_WITNESS_GAINED;
    rx_difference sure = find_between(pool, source, target, kind, gained);
    if (sure.outcome == RX_FOUND && sure.severity > RX_SEVERITY_NOTE) {
        return sure;
    }
    rx_difference possible = find_between(pool, source, target, kind, !gained);
    bool settled = possible.outcome == RX_ABSENT ||
                   (sure.outcome == RX_FOUND && possible.severity == RX_SEVERITY_NOTE);
    return settled ? sure : (rx_difference){.kind = kind, .outcome = RX_UNDECIDED};
}
