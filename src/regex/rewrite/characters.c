/* Takes out of each set the characters that some target would get wrong, or that were not meant. */
#include "regex/automata/spelling.h"
#include "regex/rewrite/draft.h"

static const rx_set nul = RX_SET(0, 1);

/* A loop over code units takes the characters that need two of them. Elsewhere they would count
 * as two, which no set of code points can say. */
const rx_node *rx_join_code_units(rx_draft *draft, const rx_node *node) {
    bool is_loop = node->kind == RX_NODE_REPEAT && node->min <= 1 && node->max == RX_UNBOUNDED;
    const rx_node *body = is_loop ? node->children.items[0] : node;
    if (body->kind != RX_NODE_SET || !rx_set_includes(body->set, rx_set_surrogates)) {
        return node;
    }
    rx_set set =
        (is_loop ? rx_set_union : rx_set_difference)(draft->arena, body->set, rx_set_astral);
    body = rx_make_set(draft, set, body);
    return is_loop ? rx_remake_child(draft, node, 0, body) : body;
}

const rx_node *rx_keep_allowed(rx_draft *draft, const rx_node *node) {
    if (node->kind != RX_NODE_SET) {
        return node;
    }
    rx_set all = rx_set_intersection(draft->arena, node->set, rx_set_scalars);
    rx_set kept = rx_set_intersection(draft->arena, all, draft->allowed);
    /* Quotes only leak into a set that holds every control character. */
    if (draft->leaks_quotes && !rx_set_includes(kept, rx_quote_and_backslash)) {
        kept = rx_set_difference(draft->arena, kept, nul);
    }
    if (!rx_set_equal(kept, all)) {
        rx_note_change(draft, rx_set_includes(draft->allowed, rx_quote_and_backslash)
                                  ? "leave out NUL, so that no quote gets in"
                                  : "keep out quotes, backslashes and control characters");
        return rx_make_set(draft, kept, node);
    }
    rx_node *same = rx_shallow_copy(draft, node);
    same->set = all;
    return all.count ? same : NULL;
}

static const rx_set small_letters = RX_SET('a', 'z' + 1);

static bool is_no_small_letter(const rx_node *node) {
    return node->kind == RX_NODE_SET &&
           !(rx_set_is_single(node->set) && rx_set_includes(small_letters, node->set));
}

/* Whether the item at `near`, alone or with the one at `far`, spells out two letters or more. */
static bool spells_word(rx_nodes items, size_t near, size_t far) {
    if (near >= items.count || rx_node_find(items.items[near], is_no_small_letter)) {
        return false;
    }
    uint32_t least = rx_node_width(items.items[near]).min;
    return least > 1 || (least == 1 && far < items.count && items.items[far]->kind == RX_NODE_SET &&
                         !is_no_small_letter(items.items[far]));
}

const rx_node *rx_escape_dots(rx_draft *draft, const rx_node *node) {
    if (node->kind != RX_NODE_SEQUENCE) {
        return node;
    }
    rx_nodes items = node->children;
    rx_nodes edited = rx_node_copy(draft->arena, node)->children;
    for (size_t i = 1; i < items.count; i++) {
        const rx_node *item = items.items[i];
        if (item->kind == RX_NODE_SET && item->construct == RX_CONSTRUCT_DOT &&
            spells_word(items, i + 1, i + 2) &&
            (spells_word(items, i - 1, i - 2) ||
             rx_node_width(items.items[i - 1]).max == RX_UNBOUNDED)) {
            rx_note_change(draft, "escape the dot in a name");
            edited.items[i] = rx_make_set(draft, rx_set_of(draft->arena, '.'), NULL);
        }
    }
    return rx_remake(draft, node, edited);
}
