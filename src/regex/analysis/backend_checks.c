/* What a dialect refuses after its parser has accepted it. */
#include "regex/analysis/checks.h"

/* An assertion other than a start anchor that opens the text or an end anchor that closes it.
 * With `alone`, an edge takes only one. */
static const rx_node *find_off_edge(rx_arena *arena, const rx_node *node, bool opens, bool closes,
                                    bool alone) {
    rx_nodes items = {0};
    rx_flatten(arena, node, &items);
    size_t first = 0;
    size_t end = items.count;
    while (opens && first < end && rx_node_asserts(items.items[first], RX_ASSERT_START)) {
        first++;
        opens = !alone;
    }
    while (closes && first < end && rx_node_asserts(items.items[end - 1], RX_ASSERT_END)) {
        end--;
        closes = !alone;
    }
    for (size_t i = first; i < end; i++) {
        const rx_node *item = items.items[i];
        const rx_node *found = item->kind == RX_NODE_ASSERTION ? item : NULL;
        bool passes_on = item->kind != RX_NODE_REPEAT;
        for (size_t j = 0; !found && item->kind != RX_NODE_SET && j < item->children.count; j++) {
            found = find_off_edge(arena, item->children.items[j], opens && passes_on && i == first,
                                  closes && passes_on && i + 1 == end, alone);
        }
        if (found) {
            return found;
        }
    }
    return NULL;
}

static bool are_alike(const rx_node *a, const rx_node *b) {
    if (a->kind != b->kind || a->kind == RX_NODE_SET) {
        return a->kind == b->kind && rx_set_equal(a->set, b->set);
    }
    bool alike = a->assertion == b->assertion && a->min == b->min && a->max == b->max &&
                 a->greed == b->greed && a->group == b->group &&
                 a->children.count == b->children.count;
    for (size_t i = 0; alike && i < a->children.count; i++) {
        alike = are_alike(a->children.items[i], b->children.items[i]);
    }
    return alike;
}

static bool is_capture(const rx_node *node) {
    return rx_node_is_group(node, RX_GROUP_CAPTURE);
}

static bool is_end(const rx_node *node) {
    return rx_node_asserts(node, RX_ASSERT_END);
}

/* What all the branches start with is moved in front of them, so in a$|a$ the anchor is no longer
 * last. A branch of one item shares nothing, and no two captures are alike. */
static bool shares_end_anchor(rx_arena *arena, const rx_node *node) {
    if (node->kind != RX_NODE_CHOICE || !rx_node_find(node->children.items[0], is_end) ||
        rx_node_find(node, is_capture)) {
        return false;
    }
    rx_nodes first = {0};
    rx_flatten(arena, node->children.items[0], &first);
    size_t end = 0;
    while (end < first.count && !is_end(first.items[end])) {
        end++;
    }
    bool shares = end < first.count && first.count > 1;
    for (size_t i = 1; shares && i < node->children.count; i++) {
        rx_nodes items = {0};
        rx_flatten(arena, node->children.items[i], &items);
        shares = items.count > 1 && items.count > end;
        for (size_t j = 0; shares && j <= end; j++) {
            shares = are_alike(first.items[j], items.items[j]);
        }
    }
    return shares;
}

static const rx_node *find_shared_end_anchor(rx_arena *arena, const rx_node *root) {
    rx_nodes choices = rx_node_list(arena, root, RX_NODE_CHOICE);
    for (size_t i = 0; i < choices.count; i++) {
        if (shares_end_anchor(arena, choices.items[i])) {
            return rx_node_find(choices.items[i], is_end);
        }
    }
    return NULL;
}

static bool is_anchor(const rx_node *node) {
    return node->kind == RX_NODE_ASSERTION;
}

static bool is_never_run(const rx_node *node) {
    return node->kind == RX_NODE_SET || (node->kind == RX_NODE_REPEAT && node->max == 0);
}

/* An assertion that can be reached before any character is read. */
static const rx_node *find_leading(const rx_node *node) {
    const rx_node *found = node->kind == RX_NODE_ASSERTION ? node : NULL;
    for (size_t i = 0; !found && !is_never_run(node) && i < node->children.count; i++) {
        found = find_leading(node->children.items[i]);
        if (node->kind == RX_NODE_SEQUENCE && rx_node_width(node->children.items[i]).min > 0) {
            break;
        }
    }
    return found;
}

static const rx_node *find_unicode_boundary(const rx_node *node) {
    rx_set words = node->set;
    if (node->construct == RX_CONSTRUCT_BOUNDARY && words.count > 0 &&
        words.bounds[words.count - 1] > RX_FIRST_NON_ASCII) {
        return node;
    }
    const rx_node *found = NULL;
    for (size_t i = 0; !found && !is_never_run(node) && i < node->children.count; i++) {
        found = find_unicode_boundary(node->children.items[i]);
    }
    return found;
}

/* About how many states an automaton over UTF-8 has once its repeats are unrolled. Sets `*large`
 * to a repeat that is above `limit`. */
static uint64_t count_states(const rx_node *node, uint32_t limit, const rx_node **large) {
    enum { ASCII_STATES = 2, WIDE_STATES = 11 };
    if (node->kind == RX_NODE_SET) {
        bool wide = node->set.count && node->set.bounds[node->set.count - 1] > RX_FIRST_ASTRAL;
        return wide ? WIDE_STATES : ASCII_STATES;
    }
    uint64_t states = 0;
    for (size_t i = 0; i < node->children.count && !*large; i++) {
        states += count_states(node->children.items[i], limit, large);
    }
    uint32_t copies = rx_node_largest_count(node);
    if (node->kind == RX_NODE_REPEAT && copies > 1 && !*large) {
        states *= copies;
        *large = states > limit ? node : NULL;
    }
    return states;
}

static rx_syntax_error refusal(const rx_node *node, const char *reason) {
    if (node->construct == RX_CONSTRUCT_BOUNDARY) {
        reason = "a word boundary is not supported here";
    }
    return (rx_syntax_error){node->construct, node->mark, reason, RX_ERROR_REFUSES};
}

rx_syntax_error rx_check_as_backend(rx_arena *arena, const rx_handling *handling,
                                    const rx_node *root) {
    const rx_node *node = handling->rejects_unicode_boundaries ? find_unicode_boundary(root) : NULL;
    if (!node && handling->anchors == RX_ANCHORS_NOT_FIRST) {
        node = find_leading(root);
    }
    if (!node && handling->anchors == RX_ANCHORS_NONE) {
        node = rx_node_find(root, is_anchor);
        if (node && !handling->strips_anchors) {
            return refusal(node, "anchors are not supported, and the whole text must match anyway");
        }
    }
    if (node) {
        return refusal(node, handling->strips_anchors
                                 ? "only an outer ^ and $ are removed, and this one is left"
                                 : "an anchor cannot come before the first character");
    }
    bool alone = handling->anchors == RX_ANCHORS_OUTERMOST;
    if (alone || handling->anchors == RX_ANCHORS_AT_EDGES) {
        node = find_off_edge(arena, root, true, true, alone);
        const rx_node *shared = node ? NULL : find_shared_end_anchor(arena, root);
        if (shared) {
            return refusal(shared,
                           "alternatives that are the same up to this anchor move it off the edge");
        }
    }
    if (node) {
        return refusal(node, node->assertion > RX_ASSERT_END
                                 ? "an anchor for lines is not supported"
                                 : "an anchor must be at the very edge, and outside any repeat");
    }
    if (handling->max_unrolled) {
        count_states(root, handling->max_unrolled, &node);
    }
    return node ? refusal(node, "this repeat is too large") : (rx_syntax_error){0};
}
