/* xgrammar leaves the inner repeat of (a{2}){1,2} to a counter that comes back to the state
 * where an optional round starts. From there, the round can also be skipped. */
#include "regex/quirks/quirks.h"

static bool is_counted(const rx_node *node) {
    return node->kind == RX_NODE_REPEAT && node->braced;
}

static rx_node *with_counts(rx_arena *arena, const rx_node *repeat, uint32_t min, uint32_t max) {
    rx_node *copy = rx_node_copy(arena, repeat);
    copy->min = min;
    copy->max = max;
    return copy;
}

static const rx_node *with_partial_round(rx_arena *arena, const rx_node *outer,
                                         const rx_node *inner) {
    uint32_t whole_rounds = outer->max == RX_UNBOUNDED ? RX_UNBOUNDED : outer->max - 1;
    const rx_node *partial = rx_node_of_pair(arena, RX_NODE_SEQUENCE, outer->span,
                                             with_counts(arena, outer, outer->min, whole_rounds),
                                             with_counts(arena, inner, 1, inner->min - 1));
    return rx_node_of_group(arena, RX_CONSTRUCT_QUANTIFIER,
                            rx_node_of_pair(arena, RX_NODE_CHOICE, outer->span, outer, partial),
                            "the last round of this can stop before the inner count is reached");
}

/* The counter takes an open end for a maximum that has been passed already. */
static const rx_node *without_rounds(rx_arena *arena, const rx_node *outer, const rx_node *inner) {
    bool may_be_empty = outer->min == 0 || rx_node_matches_empty(inner, NULL);
    rx_node_kind kind = may_be_empty ? RX_NODE_EMPTY : RX_NODE_SET;
    return rx_node_of_group(arena, RX_CONSTRUCT_QUANTIFIER,
                            rx_node_new(arena, kind, RX_CONSTRUCT_OTHER, outer->span),
                            "counts with no maximum match nothing right inside other counts");
}

static const rx_node *add_rounds(rx_arena *arena, const rx_node *node) {
    if (node->kind == RX_NODE_SET) {
        return node;
    }
    const rx_node *inner = rx_node_ungrouped(is_counted(node) ? node->children.items[0] : node);
    bool is_nested = is_counted(node) && is_counted(inner);
    if (is_nested && inner->max == RX_UNBOUNDED) {
        return without_rounds(arena, node, inner);
    }
    rx_node *copy = rx_node_copy(arena, node);
    for (size_t i = 0; i < node->children.count; i++) {
        copy->children.items[i] = add_rounds(arena, node->children.items[i]);
    }
    return is_nested && node->min < node->max && inner->min > 1
               ? with_partial_round(arena, copy, inner)
               : copy;
}

const rx_node *rx_xgrammar_partial_rounds(rx_parser *parser, const rx_node *root) {
    return add_rounds(parser->arena, root);
}
