/* Most look-arounds only bound the length, or rule out characters anywhere or at an edge. Those
 * facts are read off the exact texts, and written into the plain tree. */
#include "base/limits.h"
#include "regex/analysis/lengths.h"
#include "regex/rewrite/draft.h"
#include "regex/rewrite/machine.h"

typedef struct {
    rx_draft *draft;
    const rx_term *texts;
} tightening;

/* An open question counts as a yes, which only leaves the tree wider. */
static bool may_hold(const tightening *t, const rx_term *shape, const rx_term *without) {
    rx_pool *pool = t->draft->pool;
    return rx_holds_more(pool, rx_term_and(pool, t->texts, shape), without,
                         RX_MAX_FIX_STEPS / 100) != RX_ABSENT;
}

/* The characters that some text has between `before` and `after`. */
static rx_set found_between(const tightening *t, rx_sets classes, const rx_term *before,
                            const rx_term *after) {
    rx_pool *pool = t->draft->pool;
    rx_set found = {0};
    for (size_t i = 0; i < classes.count; i++) {
        const rx_term *rest = rx_term_cat(pool, rx_term_set(pool, classes.items[i]), after);
        if (may_hold(t, rx_term_cat(pool, before, rest), pool->nothing)) {
            found = rx_set_union(&pool->arena, found, classes.items[i]);
        }
    }
    return found;
}

static bool is_bound(const tightening *t, uint32_t count, rx_side side) {
    rx_width lengths = side == RX_FRONT ? (rx_width){count, RX_UNBOUNDED} : (rx_width){0, count};
    return !may_hold(t, t->draft->pool->all, rx_term_of_lengths(t->draft->pool, lengths));
}

/* A bound on the length is at, or next to, a count that the author wrote. */
static rx_width find_lengths(const tightening *t, const rx_node *tree, rx_width lengths) {
    rx_nodes repeats = rx_node_list(t->draft->arena, tree, RX_NODE_REPEAT);
    if (lengths.min == 0 && !t->texts->accepts) {
        lengths.min = 1;
    }
    for (size_t i = 0; i < repeats.count; i++) {
        const rx_node *repeat = repeats.items[i];
        const uint32_t counts[] = {repeat->min - 1, repeat->min, repeat->max, repeat->max + 1};
        for (size_t j = 0; repeat->braced && j < 4; j++) {
            if (counts[j] > lengths.min && counts[j] < lengths.max) {
                lengths.min = is_bound(t, counts[j], RX_FRONT) ? counts[j] : lengths.min;
                lengths.max = is_bound(t, counts[j], RX_BACK) ? counts[j] : lengths.max;
            }
        }
    }
    return lengths;
}

static const rx_node *keep_within(rx_draft *draft, const rx_node *node, rx_set kept) {
    if (node->kind == RX_NODE_SET) {
        return rx_make_set(draft, rx_set_intersection(draft->arena, node->set, kept), node);
    }
    rx_nodes children = {0};
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = keep_within(draft, node->children.items[i], kept);
        RX_PUSH(draft->arena, children, child);
    }
    return rx_remake(draft, node, children);
}

/* Drops texts of `node` that have another character on `side`, though not always all of them. */
static const rx_node *keep_at_edge(rx_draft *draft, const rx_node *node, rx_set kept,
                                   rx_side side) {
    if (node->kind == RX_NODE_SET) {
        return keep_within(draft, node, kept);
    }
    if (rx_node_is_lookaround(node)) {
        return node;
    }
    rx_nodes children = rx_node_copy(draft->arena, node)->children;
    for (size_t i = 0; i < children.count && (i == 0 || node->kind == RX_NODE_CHOICE); i++) {
        const rx_node **child = &children.items[rx_index_from(node, side, i)];
        *child = keep_at_edge(draft, *child, kept, side);
    }
    if (node->kind != RX_NODE_REPEAT || node->max <= 1) {
        return rx_remake(draft, node, children);
    }
    const rx_node *body = node->children.items[0];
    if (children.items[0] == body || rx_node_width(body).min == 0) {
        return node;
    }
    return rx_peel_round(draft, node, children.items[0], side);
}

const rx_node *rx_inline_lookarounds(rx_draft *draft, const rx_node *node) {
    for (size_t i = 0; node && node->kind == RX_NODE_SEQUENCE && i < node->children.count; i++) {
        const rx_node *look = node->children.items[i];
        if (!rx_node_is_lookaround(look) || look->children.items[0]->kind != RX_NODE_SET) {
            continue;
        }
        rx_side side = look->group == RX_GROUP_AHEAD ? RX_FRONT : RX_BACK;
        size_t next = side == RX_FRONT ? i + 1 : i - 1;
        if (next >= node->children.count) {
            continue;
        }
        rx_set set = look->children.items[0]->set;
        set = look->negated ? rx_set_complement(draft->arena, set) : set;
        const rx_node *neighbour = keep_at_edge(draft, node->children.items[next], set, side);
        /* Not flattened, so that the places of the items stay. */
        rx_node *copy = rx_node_copy(draft->arena, node);
        copy->children.items[next] = neighbour;
        node = neighbour ? copy : NULL;
    }
    return node;
}

const rx_node *rx_tighten(rx_draft *draft, const rx_node *plain, const rx_node *exact) {
    rx_pool *pool = draft->pool;
    const rx_term *loose = rx_texts_of(draft, plain);
    tightening t = {draft, rx_term_and(pool, rx_texts_of(draft, exact), loose)};
    rx_sets classes = rx_classes_of(pool, t.texts, loose);
    plain = keep_within(draft, plain, found_between(&t, classes, pool->all, pool->all));
    if (plain) {
        const rx_node *fitted =
            rx_fit_lengths(draft, plain, find_lengths(&t, exact, rx_node_width(plain)));
        plain = draft->too_large ? plain : fitted;
        draft->too_large = false;
    }
    if (plain) {
        plain = keep_at_edge(draft, plain, found_between(&t, classes, pool->empty, pool->all),
                             RX_FRONT);
    }
    if (plain) {
        plain =
            keep_at_edge(draft, plain, found_between(&t, classes, pool->all, pool->empty), RX_BACK);
    }
    return plain;
}
