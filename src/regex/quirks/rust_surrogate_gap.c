/* Rust's regex negates a class wrongly that lists the characters on both sides of the surrogates.
 */
#include "regex/quirks/quirks.h"

static const rx_set gap_edges = RX_SET(RX_FIRST_HIGH_SURROGATE - 1, RX_FIRST_HIGH_SURROGATE,
                                       RX_LAST_SURROGATE + 1, RX_LAST_SURROGATE + 2);

/* Whether the author listed both neighbours of the surrogates, and no range across them. */
static bool leaves_gap(const rx_node *node, rx_set set) {
    bool is_listed = false;
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *item = node->children.items[i];
        if (rx_set_includes(item->set, gap_edges)) {
            return false;
        }
        is_listed |= rx_set_overlaps(item->set, gap_edges);
    }
    return is_listed && rx_set_includes(set, gap_edges);
}

rx_set rx_rust_surrogate_gap(rx_parser *parser, rx_node *node, rx_set set) {
    return node->negated && leaves_gap(node, set) ? rx_set_difference(parser->arena, set, gap_edges)
                                                  : set;
}
