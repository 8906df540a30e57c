/* Of several negated shorthands in one class, lm-format-enforcer keeps only what all of them match.
 */
#include "regex/quirks/quirks.h"

rx_set rx_lmfe_merged_negations(rx_parser *parser, rx_node *node, rx_set set) {
    (void)set;
    rx_arena *arena = parser->arena;
    rx_sets listed = {0};
    rx_set common = rx_set_all;
    bool any_negated = false;
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *item = node->children.items[i];
        if (item->is_complement) {
            common = rx_set_intersection(arena, common, item->set);
            any_negated = true;
        } else {
            RX_PUSH(arena, listed, item->set);
        }
    }
    return rx_set_union(arena, any_negated ? common : (rx_set){0},
                        rx_set_union_all(arena, listed.items, listed.count));
}
