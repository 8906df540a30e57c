/* Where PCRE2's optimizations change what a pattern matches. */
#include "regex/quirks/quirks.h"

static const rx_set beyond_latin1 = RX_SET(0x100, RX_LAST_CODE_POINT + 1);

/* A search for a repeat that PCRE2 may make possessive, though what follows overlaps it. */
typedef struct {
    const rx_parser *parser;
    const rx_rewrite *pair;
    const rx_node *found;
} repeat_search;

static bool is_atom(const rx_node *node) {
    return node->kind == RX_NODE_SET ||
           (node->kind == RX_NODE_GROUP && node->construct == RX_CONSTRUCT_ESCAPE);
}

static bool is_follower(const rx_node *node, const void *argument) {
    const repeat_search *search = argument;
    return is_atom(node) && rx_written_as(search->parser, node, search->pair->to);
}

/* Whether a follower can come first from the start of `node`; `after` says so of its end. */
static bool walk_backward(repeat_search *search, const rx_node *node, bool after) {
    if (is_atom(node)) {
        return is_follower(node, search);
    }
    bool is_repeat = node->kind == RX_NODE_REPEAT;
    if (is_repeat && is_atom(node->children.items[0])) {
        if (after && node->min < node->max && node->greed != RX_POSSESSIVE &&
            rx_written_as(search->parser, node, search->pair->from)) {
            search->found = node;
        }
    } else if (is_repeat && node->max > 1) {
        after = after || rx_node_find_with(node, is_follower, search);
    }
    bool first = node->kind != RX_NODE_CHOICE && after;
    for (size_t i = node->children.count; i-- > 0;) {
        bool is_choice = node->kind == RX_NODE_CHOICE;
        bool own = walk_backward(search, node->children.items[i], is_choice ? after : first);
        first = own || (is_choice && first);
    }
    return first || (after && ((is_repeat && node->min == 0) || rx_node_is_lookaround(node)));
}

const rx_node *rx_pcre2_unsound_repeats(rx_parser *parser, const rx_node *root) {
    repeat_search search = {parser, NULL, NULL};
    for (size_t i = 0; !search.found && i < parser->reader->unsound_repeats.count; i++) {
        search.pair = &parser->reader->unsound_repeats.items[i];
        walk_backward(&search, root, false);
    }
    return search.found;
}

/* Whether `node` can open with an assertion, or with a star over a set as wide as the dot. */
static bool may_anchor(const rx_node *node) {
    if (node->kind == RX_NODE_SET || rx_node_is_assertion(node)) {
        return node->kind != RX_NODE_SET;
    }
    const rx_node *body = node->kind == RX_NODE_REPEAT ? node->children.items[0] : node;
    if (body->kind == RX_NODE_SET) {
        return node->min == 0 && node->max == RX_UNBOUNDED &&
               rx_set_contains(body->set, RX_LAST_CODE_POINT);
    }
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        if (may_anchor(child)) {
            return true;
        }
        if (node->kind == RX_NODE_SEQUENCE && child->kind == RX_NODE_SET) {
            break;
        }
    }
    return false;
}

/* Looking for where a match can start, PCRE2 takes the second branch of (a|^){0} for what
 * follows the group. */
bool rx_pcre2_skipped_branches(const rx_node *node) {
    const rx_node *group =
        node->kind == RX_NODE_REPEAT && node->max == 0 ? node->children.items[0] : node;
    const rx_node *body =
        group != node && group->kind == RX_NODE_GROUP ? group->children.items[0] : NULL;
    return body && body->kind == RX_NODE_CHOICE && may_anchor(body->children.items[1]);
}

/* Lists the small ASCII sets that can come first, apart for look-aheads. Returns whether what
 * follows `node` can come first too. */
static bool list_first_literals(rx_arena *arena, const rx_node *node, rx_set *own, rx_set *ahead) {
    if (node->kind == RX_NODE_SET) {
        bool small = rx_set_is_single(node->set) || rx_node_case_pair(node) || node->is_character;
        *own = small
                   ? rx_set_union(arena, *own, rx_set_intersection(arena, node->set, rx_set_ascii))
                   : *own;
        return false;
    }
    if (rx_node_is_lookaround(node)) {
        if (node->group == RX_GROUP_AHEAD && !node->negated) {
            list_first_literals(arena, node->children.items[0], ahead, ahead);
        }
        return true;
    }
    bool is_choice = node->kind == RX_NODE_CHOICE;
    bool passes = !is_choice;
    for (size_t i = 0; i < node->children.count && (passes || is_choice); i++) {
        passes = list_first_literals(arena, node->children.items[i], own, ahead) ||
                 (is_choice && passes);
    }
    return passes || (node->kind == RX_NODE_REPEAT && node->min == 0);
}

/* For (?=a).?a PCRE2 wants an `a` at the start, and another after it. */
const rx_node *rx_pcre2_first_ahead(rx_parser *parser, const rx_node *root) {
    rx_set own = {0};
    rx_set ahead = {0};
    list_first_literals(parser->arena, root, &own, &ahead);
    return rx_set_overlaps(own, ahead) ? root : NULL;
}

/* A negated ASCII set such as \D holds all that is beyond Latin-1 through one bit of the class. A
 * later POSIX class clears that bit, and a negated class with a property ignores it. */
rx_set rx_pcre2_wide_members(rx_parser *parser, rx_node *node, rx_set set) {
    if (rx_set_overlaps(rx_named_members(parser, "word", (rx_set){0}), beyond_latin1)) {
        return set;
    }
    rx_arena *arena = parser->arena;
    bool has_bit = false;
    bool has_property = false;
    rx_sets kept = {0};
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *item = node->children.items[i];
        bool is_posix = item->construct == RX_CONSTRUCT_POSIX_CLASS;
        bool is_named = is_posix || (item->construct >= RX_CONSTRUCT_DIGIT &&
                                     item->construct <= RX_CONSTRUCT_SPACE);
        bool by_bit = is_named && rx_set_difference(arena, beyond_latin1, item->set).count == 0;
        has_bit = by_bit || (has_bit && !is_posix);
        has_property |= item->construct == RX_CONSTRUCT_PROPERTY;
        RX_PUSH(arena, kept,
                by_bit ? rx_set_difference(arena, item->set, beyond_latin1) : item->set);
    }
    return has_bit && !(node->negated && has_property)
               ? set
               : rx_set_union_all(arena, kept.items, kept.count);
}
