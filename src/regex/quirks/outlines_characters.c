/* outlines 0.1 lists each character that a pattern names, keeps one symbol for all the others, and
 * spells the listed ones in UTF-8. */
#include "regex/quirks/quirks.h"

static bool names_any(const rx_node *node, const void *wanted) {
    rx_set set = *(const rx_set *)wanted;
    bool names = node->is_character && rx_set_contains(set, node->code_point);
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *item = node->children.items[i];
        names |= !item->is_complement && rx_set_overlaps(item->set, set);
    }
    return names && (node->kind == RX_NODE_SET || node->kind == RX_NODE_OPAQUE);
}

static bool folds_any(const rx_node *node, const void *wanted) {
    return node->folded && names_any(node, wanted);
}

const rx_node *rx_outlines_listed_characters(rx_parser *parser, const rx_node *root) {
    rx_set surrogates = rx_set_range(parser->arena, 0xD800, 0xDFFF);
    const rx_node *node = rx_node_find_with(root, names_any, &surrogates);
    if (node) {
        return rx_fail_on(parser, node->span, RX_CONSTRUCT_CLASS,
                          "a range cannot run over the surrogates, U+D800 to U+DFFF");
    }
    rx_set long_cased = rx_named_members(parser, "long-cased", (rx_set){0});
    node = rx_node_find_with(root, folds_any, &long_cased);
    return node ? rx_fail_on(parser, node->span, RX_CONSTRUCT_FLAGS,
                             "case cannot be ignored where the other case is several characters")
                : root;
}

static bool takes_the_others(const rx_node *node) {
    return node->kind == RX_NODE_SET && rx_set_contains(node->set, RX_LAST_CODE_POINT);
}

static bool matches_any(const rx_node *node, const void *wanted) {
    return node->kind == RX_NODE_SET && rx_set_overlaps(node->set, *(const rx_set *)wanted);
}

/* Where the others may come next, a listed character passes only inside one token. */
const rx_node *rx_outlines_unsplit_characters(rx_parser *parser, const rx_node *root) {
    const rx_node *open = rx_node_find(root, takes_the_others);
    if (!open) {
        return root;
    }
    rx_arena *arena = parser->arena;
    rx_nodes sets = rx_node_list(arena, root, RX_NODE_SET);
    rx_sets named = {0};
    for (size_t i = 0; i < sets.count; i++) {
        const rx_node *node = sets.items[i];
        RX_PUSH(arena, named,
                takes_the_others(node) ? rx_set_difference(arena, rx_set_all, node->set)
                                       : node->set);
    }
    rx_set listed =
        rx_set_intersection(arena, rx_set_union_all(arena, named.items, named.count),
                            rx_set_range(arena, RX_FIRST_NON_ASCII, RX_LAST_CODE_POINT));
    if (!rx_node_find_with(root, matches_any, &listed)) {
        return root;
    }
    rx_node *marked = rx_node_copy(arena, open);
    marked->fault = "in this place, a character beyond ASCII that the pattern names is lost if the "
                    "model's tokenizer splits it into bytes";
    marked->is_doubtful = true;
    return rx_node_replace(arena, root, open, marked);
}
