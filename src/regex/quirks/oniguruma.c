/* Where Oniguruma's optimizations change what a pattern matches, or refuse it. */
#include "regex/quirks/quirks.h"

/* Inside a look-behind of variable length, the text seems to end where the look-behind does. */
bool rx_oniguruma_cut_behind(const rx_node *node) {
    if (node->kind != RX_NODE_GROUP || node->group != RX_GROUP_BEHIND) {
        return false;
    }
    rx_width width = rx_node_width(node->children.items[0]);
    return rx_node_find(node, rx_node_is_atomic) ||
           (width.min != width.max && rx_node_find_construct(node, RX_CONSTRUCT_BOUNDARY));
}

static bool never_matches(const rx_node *node) {
    bool denies_behind = rx_node_is_group(node, RX_GROUP_BEHIND) && node->negated;
    return denies_behind ? rx_node_width(node->children.items[0]).min == 0
                         : node->is_marker && node->kind == RX_NODE_SET;
}

/* In a look-behind, Oniguruma takes what always fails for what matches the empty text. */
bool rx_oniguruma_failure_behind(const rx_node *node) {
    return rx_node_is_group(node, RX_GROUP_BEHIND) &&
           rx_node_find(node->children.items[0], never_matches);
}

/* Oniguruma drops the {1} of (?:ab){1}+ and then the group, which leaves ab+. */
bool rx_oniguruma_dropped_groups(const rx_node *node) {
    const rx_node *once = node->kind == RX_NODE_REPEAT ? node->children.items[0] : node;
    if (once == node || once->kind != RX_NODE_REPEAT || once->min != 1 || once->max != 1) {
        return false;
    }
    const rx_node *group = once->children.items[0];
    return rx_node_is_group(group, RX_GROUP_PLAIN) && rx_node_width(group).min > 1;
}

/* A round that matches nothing may end the repeat, even if later ones could match more. */
bool rx_oniguruma_empty_rounds(const rx_node *node) {
    const rx_node *body =
        node->kind == RX_NODE_REPEAT && node->min > 1 ? node->children.items[0] : NULL;
    return body && rx_node_matches_empty(body, rx_node_is_assertion) &&
           !rx_node_matches_empty(body, NULL) && rx_node_width(body).max > 0;
}

static bool is_loop(const rx_node *node) {
    return node->kind == RX_NODE_REPEAT && node->max == RX_UNBOUNDED && node->greed != RX_LAZY;
}

/* A loop peeks at the next character, and takes a line break to start with CR. `loop` is the
 * first in the pattern, or NULL. */
static bool is_line_break_after(const rx_node *node, const void *loop) {
    return loop && node->kind == RX_NODE_GROUP && node->construct == RX_CONSTRUCT_ESCAPE &&
           node->span.end > ((const rx_node *)loop)->span.start;
}

const rx_node *rx_oniguruma_line_breaks(rx_parser *parser, const rx_node *root) {
    (void)parser;
    return rx_node_find_with(root, is_line_break_after, rx_node_find(root, is_loop));
}

static bool is_plain_text(const rx_node *node) {
    for (size_t i = 0; node->kind != RX_NODE_SET && i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        if (node->kind == RX_NODE_SEQUENCE ? !child->is_character : !is_plain_text(child)) {
            return false;
        }
    }
    return node->kind == RX_NODE_SET || node->kind == RX_NODE_SEQUENCE ||
           rx_node_is_bare_group(node);
}

/* The number of optional sets and texts that make up `node`; 0 if it has anything else. */
static size_t count_optional_items(const rx_node *node) {
    if (node->kind == RX_NODE_REPEAT) {
        return node->min == 0 && node->greed != RX_POSSESSIVE &&
               is_plain_text(node->children.items[0]);
    }
    size_t total = 0;
    for (size_t i = 0; (node->kind == RX_NODE_SEQUENCE || rx_node_is_bare_group(node)) &&
                       i < node->children.count;
         i++) {
        size_t count = count_optional_items(node->children.items[i]);
        if (count == 0) {
            return 0;
        }
        total += count;
    }
    return total;
}

static bool has_optional_branch(const rx_node *node) {
    bool found = count_optional_items(node) > 1;
    for (size_t i = 0; (node->kind == RX_NODE_CHOICE || rx_node_is_bare_group(node)) && !found &&
                       i < node->children.count;
         i++) {
        found = has_optional_branch(node->children.items[i]);
    }
    return found;
}

const char *rx_oniguruma_optional_behind(const rx_node *body) {
    return has_optional_branch(body) ? "a look-behind cannot consist of several optional parts"
                                     : NULL;
}
