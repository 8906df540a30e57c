/* Python's re can raise SystemError for some texts if a round of a possessive repeat leaves a
 * branch in which a group has begun to capture. */
#include "regex/quirks/quirks.h"

static bool is_capture(const rx_node *node) {
    return rx_node_is_group(node, RX_GROUP_CAPTURE);
}

static bool may_leave_capture(const rx_node *node) {
    return node->kind == RX_NODE_CHOICE && rx_node_find(node, is_capture);
}

static bool is_affected(const rx_node *node) {
    return node->kind == RX_NODE_REPEAT && node->greed == RX_POSSESSIVE && node->max > 1 &&
           rx_node_find(node, may_leave_capture);
}

const rx_node *rx_python_possessive_captures(rx_parser *parser, const rx_node *root) {
    const rx_node *repeat = rx_node_find(root, is_affected);
    if (!repeat) {
        return root;
    }
    rx_node *marked = rx_node_copy(parser->arena, repeat);
    marked->fault = "a capture in a branch of a possessive repeat can raise an internal error";
    marked->is_doubtful = true;
    return rx_node_replace(parser->arena, root, repeat, marked);
}
