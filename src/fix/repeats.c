/* Respells the repeats that an engine with `repeats_in_place` builds wrongly. */
#include "base/limits.h"
#include "fix/draft.h"

enum { MOST_PIECES = 16 };

static bool leaks(rx_draft *draft, const rx_node *repeat) {
    rx_reading reading = {.root = repeat, .semantics.repeats_in_place = true};
    const rx_term *built = rx_language_of(draft->pool, &reading).values.exact;
    return rx_search(draft->pool, built, rx_texts_of(draft, repeat), RX_ALL_CHARACTERS,
                     RX_MAX_BLAME_STEPS)
               .outcome != RX_ABSENT;
}

static const rx_node *seal(rx_draft *draft, const rx_node *node) {
    bool is_suspect = node->kind == RX_NODE_REPEAT &&
                      node->children.items[0]->kind != RX_NODE_SET &&
                      (node->braced ? node->max == RX_UNBOUNDED : node->max == 1);
    if (!is_suspect || rx_node_find(node, rx_node_is_assertion, NULL) || !leaks(draft, node)) {
        return node;
    }
    const rx_node *body = node->children.items[0];
    if (!node->braced) {
        rx_note_change(draft, "write {0,1} for ?");
        rx_node *counted = rx_copy_node(draft, rx_make_repeat(draft, body, 0, 1));
        counted->braced = true;
        return counted;
    }
    rx_note_change(draft, "write + or * for {n,}");
    uint32_t copies = node->min ? node->min - 1 : 0;
    return rx_make_pair(draft, rx_make_repeat(draft, body, copies, copies),
                        rx_make_repeat(draft, body, node->min - copies, RX_UNBOUNDED), RX_FRONT);
}

const rx_node *rx_seal_repeats(rx_draft *draft, const rx_node *tree) {
    return draft->in_place ? rx_map_tree(draft, tree, seal) : tree;
}

static const rx_node *split(rx_draft *draft, const rx_node *node) {
    if (node->kind != RX_NODE_REPEAT || !rx_is_large_repeat(draft->in_place, node)) {
        return node;
    }
    uint32_t most = draft->in_place->max_safe_count;
    rx_width left = {node->min, node->max};
    rx_nodes pieces = {0};
    while ((left.max == RX_UNBOUNDED ? left.min : left.max) > most) {
        uint32_t min = left.min < most ? left.min : most;
        RX_PUSH(draft->arena, pieces, rx_make_repeat(draft, node->children.items[0], min, most));
        left = (rx_width){left.min - min, left.max == RX_UNBOUNDED ? left.max : left.max - most};
        if (pieces.count == MOST_PIECES) {
            return node;
        }
    }
    rx_note_change(draft, "split a large count");
    RX_PUSH(draft->arena, pieces,
            rx_make_repeat(draft, node->children.items[0], left.min, left.max));
    return rx_make_sequence(draft, pieces);
}

const rx_node *rx_split_large_repeats(rx_draft *draft, const rx_node *tree) {
    return draft->in_place ? rx_map_tree(draft, tree, split) : tree;
}
