#include "regex/syntax/flatten.h"

static bool is_transparent(const rx_node *node) {
    if (node->kind == RX_NODE_REPEAT) {
        return node->min > 0 && node->greed != RX_POSSESSIVE &&
               (node->max == 1 || rx_node_width(node->children.items[0]).max == 0);
    }
    return node->kind == RX_NODE_SEQUENCE ||
           (node->kind == RX_NODE_GROUP && node->group == RX_GROUP_PLAIN);
}

void rx_flatten(rx_arena *arena, const rx_node *node, rx_nodes *items) {
    if (is_transparent(node)) {
        for (size_t i = 0; i < node->children.count; i++) {
            rx_flatten(arena, node->children.items[i], items);
        }
    } else if (node->kind != RX_NODE_EMPTY && (node->kind != RX_NODE_REPEAT || node->max > 0)) {
        RX_PUSH(arena, *items, node);
    }
}
