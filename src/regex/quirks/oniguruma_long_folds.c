/* Oniguruma's case folds that turn one character into several, as from U+00DF to "ss". A run of
 * literals is cut from the left into the longest pieces that have such a fold. */
#include "base/unicode/fold.h"
#include "regex/quirks/quirks.h"

static rx_node *set_at(rx_parser *parser, rx_span span, rx_set members) {
    rx_node *node = rx_node_new(parser->arena, RX_NODE_SET, RX_CONSTRUCT_LITERAL, span);
    node->set = members;
    node->folded = true;
    return node;
}

static rx_node *spelled_out(rx_parser *parser, rx_span span, const rx_rewrite *fold) {
    rx_arena *arena = parser->arena;
    rx_node *sequence = rx_node_new(arena, RX_NODE_SEQUENCE, RX_CONSTRUCT_OTHER, span);
    for (size_t offset = 0; offset < fold->from.length;) {
        rx_set one = rx_set_of(arena, rx_utf8_next(fold->from, &offset));
        rx_node_adopt(arena, sequence,
                      set_at(parser, span, rx_fold_simple(arena, one, parser->reader->unicode)));
    }
    return sequence;
}

/* A literal, or a class that is not negated, also matches what its members fold to. */
static const rx_node *widen_set(rx_parser *parser, const rx_node *node, bool in_behind) {
    bool is_class = node->construct == RX_CONSTRUCT_CLASS && !node->negated;
    if (!node->folded || !(is_class || (node->is_character && !in_behind))) {
        return node;
    }
    rx_arena *arena = parser->arena;
    rx_node *choice = rx_node_new(arena, RX_NODE_CHOICE, RX_CONSTRUCT_OTHER, node->span);
    rx_node_adopt(arena, choice, node);
    bool wide = node->set.count > 0 && node->set.bounds[node->set.count - 1] > RX_FIRST_NON_ASCII;
    for (size_t i = 0; wide && i < parser->reader->long_folds.count; i++) {
        const rx_rewrite *fold = &parser->reader->long_folds.items[i];
        if (rx_text_find_member(fold->to, node->set, &(uint32_t){0})) {
            rx_node_adopt(arena, choice, spelled_out(parser, node->span, fold));
        }
    }
    return choice->children.count > 1 ? rx_node_of_group(arena, RX_CONSTRUCT_FLAGS, choice, NULL)
                                      : node;
}

static bool is_folded_literal(const rx_node *node, uint32_t character) {
    if (node->kind == RX_NODE_REPEAT && node->min == 1 && node->max == 1) {
        node = node->children.items[0];
    }
    return node->is_character && node->folded && rx_set_contains(node->set, character);
}

/* The longest fold that the items from `first` spell, with their number; or NULL. */
static const rx_rewrite *fold_at(const rx_reader *reader, rx_nodes items, size_t first,
                                 size_t *length) {
    const rx_rewrite *best = NULL;
    *length = 1;
    for (size_t i = 0; i < reader->long_folds.count; i++) {
        const rx_rewrite *fold = &reader->long_folds.items[i];
        size_t end = first;
        bool fits = true;
        for (size_t offset = 0; fits && offset < fold->from.length; end++) {
            fits = end < items.count &&
                   is_folded_literal(items.items[end], rx_utf8_next(fold->from, &offset));
        }
        if (fits && end - first > *length) {
            best = fold;
            *length = end - first;
        }
    }
    return best;
}

/* Oniguruma joins the literals of some neighbouring groups, and not of others. */
static bool folds_across_groups(rx_parser *parser, const rx_node *sequence) {
    rx_nodes flat = {0};
    rx_flatten(parser->arena, sequence, &flat);
    for (size_t i = 0; i < flat.count; i++) {
        size_t length = 1;
        if (flat.items[i]->folded && fold_at(parser->reader, flat, i, &length)) {
            for (size_t k = i + 1; k < i + length; k++) {
                if (flat.items[k - 1]->span.end != flat.items[k]->span.start) {
                    return true;
                }
            }
        }
    }
    return false;
}

static const rx_node *either_spelling(rx_parser *parser, rx_span span, const rx_rewrite *fold) {
    rx_arena *arena = parser->arena;
    const rx_node *choice =
        rx_node_of_pair(arena, RX_NODE_CHOICE, span, spelled_out(parser, span, fold),
                        set_at(parser, span, rx_set_of_text(arena, fold->to)));
    return rx_node_of_group(arena, RX_CONSTRUCT_FLAGS, choice, NULL);
}

static const rx_node *widen(rx_parser *parser, const rx_node *node, bool in_behind) {
    if (node->kind == RX_NODE_SET) {
        return widen_set(parser, node, in_behind);
    }
    in_behind |= rx_node_is_group(node, RX_GROUP_BEHIND);
    bool has_runs = node->kind == RX_NODE_SEQUENCE && !in_behind;
    if (has_runs && folds_across_groups(parser, node)) {
        return rx_node_new(parser->arena, RX_NODE_OPAQUE, RX_CONSTRUCT_FLAGS, node->span);
    }
    rx_nodes children = {0};
    for (size_t i = 0, length = 1; i < node->children.count; i += length) {
        const rx_node *child = node->children.items[i];
        const rx_rewrite *fold =
            has_runs ? fold_at(parser->reader, node->children, i, &length) : NULL;
        rx_span span = {child->span.start, node->children.items[i + length - 1]->span.end};
        child = fold ? either_spelling(parser, span, fold) : widen(parser, child, in_behind);
        RX_PUSH(parser->arena, children, child);
    }
    return rx_node_with_children(parser->arena, node, children);
}

static bool is_folded(const rx_node *node) {
    return node->folded;
}

const rx_node *rx_oniguruma_long_folds(rx_parser *parser, const rx_node *root) {
    return rx_node_find(root, is_folded) ? widen(parser, root, false) : root;
}
