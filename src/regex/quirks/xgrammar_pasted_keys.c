/* xgrammar pastes the pattern of a key, without a group, in front of its value. Only the last
 * alternative leads on to the value. Each other one counts as a whole property, so a comma and
 * another alternative may follow it. */
#include "regex/quirks/quirks.h"

static const rx_set comma = RX_SET(',', ',' + 1);
static const rx_set quote_colon_and_digits = RX_SET('"', '"' + 1, '0', ':' + 1);

/* Whether the branch ends in a loop that can itself take the colon and a value. */
static bool can_swallow_value(const rx_node *node) {
    while (node->children.count > 0 && rx_node_is_series(node)) {
        node = node->children.items[node->children.count - 1];
    }
    return node->kind == RX_NODE_REPEAT && node->max == RX_UNBOUNDED &&
           rx_set_includes(node->children.items[0]->set, quote_colon_and_digits);
}

const rx_node *rx_xgrammar_pasted_keys(rx_arena *arena, const rx_node *choice) {
    rx_span nowhere = {0, 0};
    rx_node *earlier = rx_node_new(arena, RX_NODE_CHOICE, RX_CONSTRUCT_OTHER, nowhere);
    rx_node *closing = rx_node_new(arena, RX_NODE_CHOICE, RX_CONSTRUCT_OTHER, nowhere);
    for (size_t i = 0; i < choice->children.count; i++) {
        const rx_node *branch = choice->children.items[i];
        bool is_last = i + 1 == choice->children.count;
        if (!is_last) {
            rx_node_adopt(arena, earlier, branch);
        }
        if (is_last || can_swallow_value(branch)) {
            rx_node_adopt(arena, closing, branch);
        }
    }
    const rx_node *spaces =
        rx_node_of_repeat(arena, rx_node_of_set(arena, rx_json_spaces, nowhere), 0, RX_UNBOUNDED);
    const rx_node *parts[] = {earlier, spaces, rx_node_of_set(arena, comma, nowhere), spaces};
    const rx_node *property =
        rx_node_of_list(arena, RX_NODE_SEQUENCE, nowhere, (rx_nodes){parts, 4, 4});
    return rx_node_of_pair(arena, RX_NODE_SEQUENCE, nowhere,
                           rx_node_of_repeat(arena, property, 0, RX_UNBOUNDED), closing);
}
