/* Finds a repeat that xgrammar does not unroll, and whose start state may have other edges. See
 * xgrammar_repeats_in_place.c for what follows from that. */
#include "regex/quirks/quirks.h"

typedef struct {
    rx_arena *arena;
    uint32_t largest; /* of the counts that are unrolled */
} search;

typedef enum {
    OWN_START,
    SHARED_START,
    SHARED_THROUGHOUT, /* with a branch that starts alike, for as long as they may be merged */
} sharing;

static rx_set first_characters(rx_arena *arena, const rx_node *node) {
    if (node->kind == RX_NODE_SET) {
        return node->set;
    }
    rx_set first = {0};
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        first = rx_set_union(arena, first, first_characters(arena, child));
        if (node->kind == RX_NODE_SEQUENCE && rx_node_width(child).min > 0) {
            break;
        }
    }
    return first;
}

/* Whether the end state lies on a loop. `before` says so of the state where `node` starts. */
static bool ends_on_loop(const rx_node *node, bool before) {
    if (node->kind == RX_NODE_SET) {
        return false;
    }
    bool on_loop = node->kind != RX_NODE_CHOICE && before;
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        on_loop = node->kind == RX_NODE_CHOICE ? on_loop || ends_on_loop(child, before)
                                               : ends_on_loop(child, on_loop);
    }
    bool is_repeat = node->kind == RX_NODE_REPEAT;
    return on_loop || (is_repeat && (node->max == RX_UNBOUNDED || (before && node->min == 0)));
}

static const rx_node *find(const search *s, const rx_node *node, sharing start);

static const rx_node *find_in_series(const search *s, const rx_node *node, sharing start) {
    const rx_node *found = NULL;
    for (size_t i = 0; !found && i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        found = find(s, child, start);
        if (start != SHARED_THROUGHOUT) {
            start = ends_on_loop(child, start == SHARED_START) ? SHARED_START : OWN_START;
        }
    }
    return found;
}

static const rx_node *find_in_choice(const search *s, const rx_node *node, sharing start) {
    rx_set seen = {0};
    size_t with_edges = 0;
    for (size_t i = 0; i < node->children.count && start != SHARED_THROUGHOUT; i++) {
        rx_set first = first_characters(s->arena, node->children.items[i]);
        with_edges += first.count > 0;
        start = with_edges > 1 ? SHARED_START : start;
        start = rx_set_overlaps(seen, first) ? SHARED_THROUGHOUT : start;
        seen = rx_set_union(s->arena, seen, first);
    }
    const rx_node *found = NULL;
    for (size_t i = 0; !found && i < node->children.count; i++) {
        found = find(s, node->children.items[i], start);
    }
    return found;
}

static bool is_large(const rx_node *node, const void *largest) {
    return node->kind == RX_NODE_REPEAT && rx_node_largest_count(node) > *(const uint32_t *)largest;
}

static const rx_node *find(const search *s, const rx_node *node, sharing start) {
    if (!rx_node_find_with(node, is_large, &s->largest)) {
        return NULL;
    }
    if (node->kind != RX_NODE_REPEAT) {
        return node->kind == RX_NODE_CHOICE ? find_in_choice(s, node, start)
                                            : find_in_series(s, node, start);
    }
    const rx_node *body = node->children.items[0];
    if (is_large(node, &s->largest)) {
        return start == OWN_START ? find(s, body, OWN_START) : node;
    }
    bool comes_back = node->max == RX_UNBOUNDED || (node->max > 1 && ends_on_loop(body, false));
    return find(s, body, start == OWN_START && comes_back ? SHARED_START : start);
}

const rx_node *rx_xgrammar_shared_starts(rx_arena *arena, uint32_t max_safe_count,
                                         const rx_node *root) {
    return max_safe_count ? find(&(search){arena, max_safe_count}, root, OWN_START) : NULL;
}
