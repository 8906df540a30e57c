/* Builds and rebuilds nodes, leaving out the parts that can match no text. */
#include "regex/rewrite/draft.h"

static rx_node *new_node(rx_draft *draft, rx_node_kind kind, rx_nodes children) {
    return rx_node_with_children(draft->arena, &(rx_node){.kind = kind}, children);
}

static bool is_blank(const rx_node *node) {
    return (node->kind == RX_NODE_EMPTY && !node->is_marker) ||
           (node->kind == RX_NODE_SEQUENCE && node->children.count == 0);
}

rx_node *rx_shallow_copy(rx_draft *draft, const rx_node *node) {
    return rx_arena_copy(draft->arena, node, 1, sizeof *node);
}

const rx_node *rx_make_empty(rx_draft *draft) {
    return new_node(draft, RX_NODE_EMPTY, (rx_nodes){0});
}

const rx_node *rx_make_set(rx_draft *draft, rx_set set, const rx_node *like) {
    if (!rx_set_overlaps(set, rx_set_scalars)) {
        return NULL;
    }
    if (like && rx_set_equal(like->set, set)) {
        return like;
    }
    rx_node *node =
        like ? rx_shallow_copy(draft, like) : new_node(draft, RX_NODE_SET, (rx_nodes){0});
    node->set = set;
    node->mark = (rx_span){0, 0};
    return node;
}

const rx_node *rx_make_sequence(rx_draft *draft, rx_nodes items) {
    rx_nodes kept = {0};
    for (size_t i = 0; i < items.count; i++) {
        const rx_node *item = items.items[i];
        if (!item) {
            return NULL;
        }
        if (!is_blank(item)) {
            rx_nodes_add(draft->arena, &kept, rx_node_parts(&item, RX_NODE_SEQUENCE));
        }
    }
    return kept.count == 1 ? kept.items[0] : new_node(draft, RX_NODE_SEQUENCE, kept);
}

const rx_node *rx_make_pair(rx_draft *draft, const rx_node *edge, const rx_node *rest,
                            rx_side side) {
    const rx_node *items[] = {side == RX_FRONT ? edge : rest, side == RX_FRONT ? rest : edge};
    return rx_make_sequence(draft, (rx_nodes){.items = items, .count = 2});
}

const rx_node *rx_make_choice(rx_draft *draft, rx_nodes branches) {
    rx_nodes kept = {0};
    bool optional = false;
    for (size_t i = 0; i < branches.count; i++) {
        const rx_node *branch = branches.items[i];
        if (!branch || is_blank(branch)) {
            optional |= branch != NULL;
            continue;
        }
        rx_nodes_add(draft->arena, &kept, rx_node_parts(&branch, RX_NODE_CHOICE));
    }
    const rx_node *choice = kept.count ? kept.items[0] : NULL;
    choice = kept.count > 1 ? new_node(draft, RX_NODE_CHOICE, kept) : choice;
    return rx_make_repeat(draft, choice, !optional, 1);
}

const rx_node *rx_make_repeat(rx_draft *draft, const rx_node *body, uint32_t min, uint32_t max) {
    if (max == 0 || (body ? is_blank(body) : min == 0)) {
        return rx_make_empty(draft);
    }
    if (!body || (min == 1 && max == 1)) {
        return body;
    }
    rx_node *repeat = rx_node_of_repeat(draft->arena, body, min, max);
    repeat->span = repeat->mark = (rx_span){0, 0};
    repeat->braced = max == RX_UNBOUNDED ? min > 1 : max > 1;
    return repeat;
}

const rx_node *rx_peel_round(rx_draft *draft, const rx_node *repeat, const rx_node *round,
                             rx_side side) {
    const rx_node *rest =
        rx_make_repeat(draft, repeat->children.items[0], repeat->min - (repeat->min > 0),
                       repeat->max - (repeat->max != RX_UNBOUNDED));
    return rx_make_repeat(draft, rx_make_pair(draft, round, rest, side), repeat->min > 0, 1);
}

const rx_node *rx_remake(rx_draft *draft, const rx_node *parent, rx_nodes children) {
    bool changed = false;
    bool loses_branch = false;
    for (size_t i = 0; i < children.count; i++) {
        const rx_node *child = children.items[i];
        changed |= child != parent->children.items[i];
        loses_branch |= !child || (is_blank(child) && !is_blank(parent->children.items[i]));
    }
    if (!changed) {
        return parent;
    }
    if (parent->kind == RX_NODE_SEQUENCE) {
        return rx_make_sequence(draft, children);
    }
    if (!loses_branch || (rx_node_is_lookaround(parent) && children.items[0])) {
        return rx_node_with_children(draft->arena, parent, children);
    }
    if (parent->kind == RX_NODE_CHOICE) {
        return rx_make_choice(draft, children);
    }
    if (parent->kind == RX_NODE_REPEAT) {
        return rx_make_repeat(draft, children.items[0], parent->min, parent->max);
    }
    return parent->negated ? rx_make_empty(draft) : children.items[0];
}

const rx_node *rx_remake_child(rx_draft *draft, const rx_node *parent, size_t index,
                               const rx_node *child) {
    rx_nodes children = rx_node_copy(draft->arena, parent)->children;
    children.items[index] = child;
    return rx_remake(draft, parent, children);
}

size_t rx_index_from(const rx_node *parent, rx_side side, size_t nth) {
    return side == RX_FRONT ? nth : parent->children.count - 1 - nth;
}

static const rx_node *rewrite(rx_draft *draft, const rx_node *node, rx_rewriter *rewriter,
                              bool enters_lookarounds) {
    bool is_leaf = !node || node->kind == RX_NODE_SET || node->kind == RX_NODE_OPAQUE;
    if (!is_leaf && (enters_lookarounds || !rx_node_is_lookaround(node))) {
        rx_nodes children = {0};
        for (size_t i = 0; i < node->children.count; i++) {
            const rx_node *child =
                rewrite(draft, node->children.items[i], rewriter, enters_lookarounds);
            RX_PUSH(draft->arena, children, child);
        }
        const rx_node *remade = rx_remake(draft, node, children);
        /* A node that gave way to a child is done with. */
        for (size_t i = 0; i < children.count; i++) {
            if (remade == children.items[i]) {
                return remade;
            }
        }
        node = remade;
    }
    return node ? rewriter(draft, node) : NULL;
}

const rx_node *rx_map_tree(rx_draft *draft, const rx_node *tree, rx_rewriter *rewriter) {
    return rewrite(draft, tree, rewriter, false);
}

const rx_node *rx_map_all(rx_draft *draft, const rx_node *tree, rx_rewriter *rewriter) {
    return rewrite(draft, tree, rewriter, true);
}
