/* Respells the repeats that xgrammar, under `repeats_in_place`, builds wrongly. */
#include "base/limits.h"
#include "regex/automata/builder.h"
#include "regex/rewrite/draft.h"

static bool leaks(rx_draft *draft, const rx_node *repeat) {
    rx_pattern_reading reading = {.root = repeat, .semantics.repeats_in_place = true};
    const rx_term *built = rx_language_of(draft->pool, &reading).values.exact;
    return rx_holds_more(draft->pool, built, rx_texts_of(draft, repeat), RX_MAX_BLAME_STEPS) !=
           RX_ABSENT;
}

const rx_node *rx_seal_repeat(rx_draft *draft, const rx_node *node) {
    bool is_suspect = node->kind == RX_NODE_REPEAT &&
                      node->children.items[0]->kind != RX_NODE_SET &&
                      (node->braced ? node->max == RX_UNBOUNDED : node->max == 1);
    if (!is_suspect || rx_node_find(node, rx_node_is_assertion) || !leaks(draft, node)) {
        return node;
    }
    const rx_node *body = node->children.items[0];
    if (!node->braced) {
        rx_note_change(draft, "write {0,1} for ?");
        rx_node *counted = rx_shallow_copy(draft, rx_make_repeat(draft, body, 0, 1));
        counted->braced = true;
        return counted;
    }
    rx_note_change(draft, "write + or * for {n,}");
    uint32_t copies = node->min ? node->min - 1 : 0;
    return rx_make_pair(draft, rx_make_repeat(draft, body, copies, copies),
                        rx_make_repeat(draft, body, node->min - copies, RX_UNBOUNDED), RX_FRONT);
}

/* Each round of a large repeat comes back to where it started, so it needs a start of its own. */
const rx_node *rx_peel_large_repeat(rx_draft *draft, const rx_node *node) {
    if (node->kind != RX_NODE_REPEAT || !rx_is_large_repeat(draft->in_place, node)) {
        return node;
    }
    rx_note_change(draft, "take one round out of a large count");
    return rx_peel_round(draft, node, node->children.items[0], RX_FRONT);
}

const rx_node *rx_open_counts(rx_draft *draft, const rx_node *tree) {
    enum { FEW_ROUNDS = 8 };
    rx_nodes repeats = tree ? rx_node_list(draft->arena, tree, RX_NODE_REPEAT) : (rx_nodes){0};
    uint64_t stop = draft->pool->work + RX_MAX_FIX_STEPS;
    for (size_t i = repeats.count; i-- > 0 && draft->pool->work < stop;) {
        const rx_node *repeat = repeats.items[i];
        if (repeat->max == RX_UNBOUNDED || repeat->max - repeat->min < FEW_ROUNDS) {
            continue;
        }
        const rx_node *open =
            rx_make_repeat(draft, repeat->children.items[0], repeat->min, RX_UNBOUNDED);
        const rx_node *wider = rx_node_replace(draft->arena, tree, repeat, open);
        if (rx_holds_more(draft->pool, rx_texts_of(draft, wider), rx_texts_of(draft, tree),
                          RX_MAX_BLAME_STEPS) == RX_ABSENT) {
            rx_note_change(draft, "drop a maximum that the open end makes void");
            tree = wider;
            repeats = rx_node_list(draft->arena, tree, RX_NODE_REPEAT);
        }
    }
    return tree;
}
