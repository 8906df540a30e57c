/* Makes the first match that a leftmost-first engine finds the longest. */
#include "base/limits.h"
#include "regex/rewrite/draft.h"

const rx_node *rx_drop_laziness(rx_draft *draft, const rx_node *node) {
    if (node->kind != RX_NODE_REPEAT || node->greed != RX_LAZY) {
        return node;
    }
    rx_note_change(draft, "drop laziness");
    rx_node *greedy = rx_shallow_copy(draft, node);
    greedy->greed = RX_GREEDY;
    greedy->mark = (rx_span){0, 0};
    return greedy;
}

/* Whether a text of `shorter` is the start of a longer text of `longer`. */
static bool cuts_off(rx_pool *pool, const rx_term *shorter, const rx_term *longer) {
    bool may_meet = shorter->accepts || (shorter->starts_wide && longer->starts_wide) ||
                    (shorter->starts[0] & longer->starts[0]) ||
                    (shorter->starts[1] & longer->starts[1]);
    if (!may_meet) {
        return false;
    }
    const rx_term *extended = rx_term_cat(pool, shorter, rx_term_cat(pool, pool->any, pool->all));
    return rx_holds_more(pool, rx_term_and(pool, extended, longer), pool->nothing,
                         RX_MAX_BLAME_STEPS) == RX_FOUND;
}

/* Each branch moves only as far as it must: in front of the first that would cut it off. */
const rx_node *rx_put_longer_first(rx_draft *draft, const rx_node *node) {
    if (node->kind != RX_NODE_CHOICE || rx_node_find(node, rx_node_is_assertion)) {
        return node;
    }
    rx_pool *pool = draft->pool;
    rx_node *sorted = rx_node_copy(draft->arena, node);
    const rx_term **texts = RX_NEW_ARRAY(draft->arena, const rx_term *, node->children.count);
    uint64_t stop = pool->work + RX_MAX_FIX_STEPS;
    for (size_t i = 0; i < node->children.count && pool->work < stop; i++) {
        const rx_term *next = rx_texts_of(draft, node->children.items[i]);
        size_t place = 0;
        while (place < i &&
               (!cuts_off(pool, texts[place], next) || cuts_off(pool, next, texts[place]))) {
            place++;
        }
        for (size_t j = i; j > place; j--) {
            texts[j] = texts[j - 1];
            sorted->children.items[j] = sorted->children.items[j - 1];
            rx_note_change(draft, "put longer alternatives first");
        }
        texts[place] = next;
        sorted->children.items[place] = node->children.items[i];
    }
    return sorted;
}
