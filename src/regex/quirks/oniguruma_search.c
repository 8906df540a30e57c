/* Where Oniguruma's search does not try every start. */
#include "regex/quirks/quirks.h"

static bool is_dot_loop(const rx_node *node) {
    const rx_node *dot =
        node->kind == RX_NODE_REPEAT && node->max == RX_UNBOUNDED ? node->children.items[0] : node;
    if (dot == node) {
        return false;
    }
    while (rx_node_is_group(dot, RX_GROUP_PLAIN)) {
        dot = dot->children.items[0];
    }
    return dot->kind == RX_NODE_SET && dot->children.count == 0 && dot->set.count <= 4 &&
           rx_set_contains(dot->set, 0) && rx_set_contains(dot->set, ' ') &&
           rx_set_contains(dot->set, 'a');
}

/* What stands before a place that is still at the start of the match. */
typedef struct {
    bool at_text_start;
    bool at_line_start;
    bool in_branch;
    bool has_test;       /* any assertion */
    bool has_later_test; /* one that may hold later in a line, though not at its start */
} opening;

static void add_assertion(opening *before, const rx_node *node) {
    const rx_node *first = rx_node_is_lookaround(node) ? node->children.items[0] : node;
    while (first->kind == RX_NODE_SEQUENCE && first->children.count > 0) {
        first = first->children.items[0];
    }
    bool is_anchor = node->kind == RX_NODE_ASSERTION;
    before->at_text_start |= is_anchor && node->assertion == RX_ASSERT_START;
    before->at_line_start |= is_anchor && node->assertion == RX_ASSERT_LINE_START_NOT_END;
    before->has_test = true;
    /* Outside a branch, Oniguruma knows not to skip after the other look-arounds. */
    bool is_ahead = !is_anchor && node->group == RX_GROUP_AHEAD && !node->negated;
    before->has_later_test |= is_ahead ? !is_dot_loop(first) : is_anchor || before->in_branch;
}

/* If a match that opens with .* fails, Oniguruma skips the rest of the line, or of the text. That
 * is wrong if an assertion before the .* was what failed. Returns such a loop, or NULL. */
static const rx_node *find_skipping_loop(const rx_node *node, opening *before) {
    if (rx_node_is_assertion(node)) {
        add_assertion(before, node);
        return NULL;
    }
    if (is_dot_loop(node) && node->greed != RX_LAZY) {
        const rx_node *dot = node->children.items[0];
        bool by_line = dot->kind == RX_NODE_SET && !rx_set_contains(dot->set, '\n');
        bool skips = by_line ? before->has_later_test && !before->at_line_start : before->has_test;
        return skips && !before->at_text_start ? node : NULL;
    }
    const rx_node *found = NULL;
    bool has_branches = node->kind == RX_NODE_CHOICE || node->kind == RX_NODE_REPEAT;
    opening outer = *before;
    outer.in_branch = true;
    for (size_t i = 0; !found && node->kind != RX_NODE_SET && i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        opening branch = has_branches ? outer : *before;
        found = find_skipping_loop(child, has_branches ? &branch : before);
        before->has_test |= branch.has_test;
        before->has_later_test |= branch.has_later_test;
        if (!has_branches && rx_node_width(child).max > 0) {
            break;
        }
    }
    return found;
}

static bool looks_behind(const rx_node *node) {
    return rx_node_is_group(node, RX_GROUP_BEHIND) && !node->negated;
}

/* Oniguruma misses (?<=a)\z in all but the shortest texts. */
const rx_node *rx_oniguruma_empty_at_end(rx_parser *parser, const rx_node *root) {
    bool is_missed = rx_node_width(root).max == 0 && rx_node_find(root, looks_behind) &&
                     rx_node_find(root, rx_node_is_text_end);
    return is_missed ? rx_node_make_opaque(parser->arena, root, root) : root;
}

const rx_node *rx_oniguruma_leading_dot(rx_parser *parser, const rx_node *root) {
    const rx_node *loop = find_skipping_loop(root, &(opening){0});
    return loop ? rx_node_make_opaque(parser->arena, root, loop) : root;
}
