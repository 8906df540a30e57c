/* xgrammar pastes the pattern of a key, without a group, in front of its value. Only the last
 * alternative leads on to the value. Each other one counts as a whole property, so a comma and
 * another alternative may follow it. */
#include "regex/quirks/quirks.h"

static const rx_set comma = RX_SET(',', ',' + 1);
static const rx_set quote_colon_and_digits = RX_SET('"', '"' + 1, '0', ':' + 1);

static rx_node *node_of(rx_arena *arena, rx_node_kind kind) {
    return rx_node_new(arena, kind, RX_CONSTRUCT_OTHER, (rx_span){0, 0});
}

static const rx_node *one_of(rx_arena *arena, rx_set set) {
    rx_node *node = node_of(arena, RX_NODE_SET);
    node->set = set;
    return node;
}

static const rx_node *starred(rx_arena *arena, const rx_node *body) {
    rx_node *repeat = node_of(arena, RX_NODE_REPEAT);
    repeat->max = RX_UNBOUNDED;
    rx_node_adopt(arena, repeat, body);
    return repeat;
}

static const rx_node *joined(rx_arena *arena, const rx_node *first, const rx_node *second) {
    rx_node *sequence = node_of(arena, RX_NODE_SEQUENCE);
    rx_node_adopt(arena, sequence, first);
    rx_node_adopt(arena, sequence, second);
    return sequence;
}

/* Whether the branch ends in a loop that can itself take the colon and a value. */
static bool can_swallow_value(const rx_node *node) {
    while (node->children.count > 0 &&
           (node->kind == RX_NODE_SEQUENCE || rx_node_only_groups(node))) {
        node = node->children.items[node->children.count - 1];
    }
    return node->kind == RX_NODE_REPEAT && node->max == RX_UNBOUNDED &&
           rx_set_includes(node->children.items[0]->set, quote_colon_and_digits);
}

const rx_node *rx_xgrammar_pasted_keys(rx_arena *arena, const rx_node *choice) {
    rx_node *earlier = node_of(arena, RX_NODE_CHOICE);
    rx_node *closing = node_of(arena, RX_NODE_CHOICE);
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
    const rx_node *spaces = starred(arena, one_of(arena, rx_json_spaces));
    const rx_node *separator = joined(arena, spaces, joined(arena, one_of(arena, comma), spaces));
    return joined(arena, starred(arena, joined(arena, earlier, separator)), closing);
}
