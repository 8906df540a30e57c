/* When guidance quotes a literal for JSON, it loses whatever follows an escape. The tree gets an
 * opaque node where the cut depends on how branches were merged or a long literal was split. */
#include "regex/quirks/quirks.h"

enum {
    DELETE = 0x7F,
    PIECE_BYTES = 31, /* a longer literal is kept in pieces, counted from its end */
    MAX_UTF8_BYTES = 4,
};

typedef struct {
    rx_arena *arena;
    const rx_node *first; /* the character that caused the first cut */
} cutter;

/* What a search does after a sequence. */
typedef enum {
    ENDS_INSIDE,     /* more of the pattern follows */
    ENDS_AS_BRANCH,  /* any text may follow the alternation that holds it */
    ENDS_OPEN_ENDED, /* any text may follow, as a part of the sequence that a cut takes away */
} ending;

static bool is_literal(const rx_node *node) {
    return node->kind == RX_NODE_SET && rx_set_is_single(node->set);
}

static bool is_escaped_literal(const rx_node *node) {
    return is_literal(node) &&
           (rx_set_overlaps(node->set, rx_needs_escape) || rx_set_contains(node->set, DELETE));
}

static bool is_end(const rx_node *node) {
    return rx_node_asserts(node, RX_ASSERT_END);
}

/* Like rx_flatten, but it opens capturing groups too. */
static rx_nodes items_of(rx_arena *arena, const rx_node *node) {
    rx_nodes outer = {0};
    rx_nodes items = {0};
    rx_flatten(arena, node, &outer);
    for (size_t i = 0; i < outer.count; i++) {
        if (rx_node_only_groups(outer.items[i])) {
            rx_nodes_add(arena, &items, items_of(arena, outer.items[i]->children.items[0]));
        } else {
            RX_PUSH(arena, items, outer.items[i]);
        }
    }
    return items;
}

/* The last part of a sequence, be it a capturing group or literal text after one, is not merged
 * with what precedes it. Returns the first such seam after the item `index`, or else `count`, the
 * end. */
static size_t next_seam(rx_arena *arena, const rx_node *node, size_t count, size_t index) {
    rx_nodes outer = {0};
    rx_flatten(arena, node, &outer);
    size_t literals = 0;
    while (literals < outer.count && is_literal(outer.items[outer.count - 1 - literals])) {
        literals++;
    }
    if (outer.count == 0 || !rx_node_only_groups(outer.items[outer.count - 1])) {
        return count - literals > index ? count - literals : count;
    }
    const rx_node *body = outer.items[outer.count - 1]->children.items[0];
    size_t seam = count - items_of(arena, body).count;
    return seam > index ? seam : next_seam(arena, body, count, index);
}

static rx_nodes without_anchors(rx_arena *arena, rx_nodes items) {
    rx_nodes kept = {0};
    for (size_t i = 0; i < items.count; i++) {
        if (items.items[i]->kind != RX_NODE_ASSERTION) {
            RX_PUSH(arena, kept, items.items[i]);
        }
    }
    return kept;
}

static size_t shared_length(rx_nodes a, rx_nodes b) {
    size_t length = 0;
    while (length < a.count && length < b.count && a.items[length]->kind == b.items[length]->kind &&
           rx_set_equal(a.items[length]->set, b.items[length]->set)) {
        length++;
    }
    return length;
}

/* guidance moves a start that branches share out of them. With `any`, whether all branches share
 * a literal; otherwise whether two share one that needs an escape. */
static bool shares_start(rx_arena *arena, const rx_node *choice, bool any) {
    RX_VECTOR(rx_nodes) earlier = {0};
    for (size_t i = 0; i < choice->children.count; i++) {
        rx_nodes items = without_anchors(arena, items_of(arena, choice->children.items[i]));
        if (any && (items.count == 0 || !is_literal(items.items[0]) ||
                    (i > 0 && shared_length(earlier.items[0], items) == 0))) {
            return false;
        }
        size_t escape = 0;
        while (escape < items.count && !is_escaped_literal(items.items[escape])) {
            escape++;
        }
        for (size_t j = 0; !any && escape < items.count && j < earlier.count; j++) {
            if (shared_length(earlier.items[j], items) > escape) {
                return true;
            }
        }
        RX_PUSH(arena, earlier, items);
    }
    return any;
}

static const rx_node *cut_sequence(cutter *c, const rx_node *node, ending after);

static const rx_node *cut_inside(cutter *c, const rx_node *node, bool is_last) {
    if (node->kind != RX_NODE_CHOICE && node->kind != RX_NODE_REPEAT) {
        return node;
    }
    ending after = ENDS_INSIDE;
    if (node->kind == RX_NODE_CHOICE && is_last) {
        after = rx_node_find(node, is_end) ? ENDS_OPEN_ENDED : ENDS_AS_BRANCH;
    }
    rx_nodes children = {0};
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = cut_sequence(c, node->children.items[i], after);
        RX_PUSH(c->arena, children, child);
    }
    return rx_node_with_children(c->arena, node, children);
}

/* Adds the literal that goes on at `start`. False if it is not certain where it ends. */
static bool keep_literal(const cutter *c, rx_nodes items, size_t start, rx_node *kept) {
    size_t bytes = 0;
    size_t end = start;
    for (; end < items.count && is_literal(items.items[end]); end++) {
        bytes += items.items[end]->set.bounds[0] < RX_FIRST_NON_ASCII ? 1 : MAX_UTF8_BYTES;
        rx_node_adopt(c->arena, kept, items.items[end]);
    }
    return bytes <= PIECE_BYTES &&
           (end == items.count || items.items[end]->kind != RX_NODE_CHOICE ||
            !shares_start(c->arena, items.items[end], true));
}

/* Ends `kept`, which holds the first `items` of `node`, with the literal that comes next. */
static const rx_node *cut_at(cutter *c, const rx_node *node, rx_nodes items, ending after,
                             rx_node *kept) {
    size_t index = kept->children.count;
    const rx_node *escape = items.items[index];
    rx_nodes merged = items;
    if (after != ENDS_OPEN_ENDED) {
        merged.count = next_seam(c->arena, node, items.count, index);
    }
    bool is_certain = keep_literal(c, merged, index, kept);
    size_t end = kept->children.count;
    bool is_whole = end == items.count ? after != ENDS_OPEN_ENDED : is_end(items.items[end]);
    if (!c->first && !(is_whole && is_certain)) {
        c->first = escape;
    }
    if (after == ENDS_OPEN_ENDED) {
        rx_node *anchor =
            rx_node_new(c->arena, RX_NODE_ASSERTION, RX_CONSTRUCT_ANCHOR, escape->span);
        anchor->assertion = RX_ASSERT_END;
        rx_node_adopt(c->arena, kept, anchor);
    }
    return is_certain ? kept : rx_node_make_opaque(c->arena, escape, escape);
}

static const rx_node *cut_sequence(cutter *c, const rx_node *node, ending after) {
    rx_nodes items = items_of(c->arena, node);
    bool is_one_byte = without_anchors(c->arena, items).count == 1;
    rx_node *kept = rx_node_new(c->arena, RX_NODE_SEQUENCE, RX_CONSTRUCT_OTHER, node->span);
    for (size_t i = 0; i < items.count; i++) {
        const rx_node *item = items.items[i];
        if (item->kind == RX_NODE_CHOICE && shares_start(c->arena, item, false)) {
            c->first = c->first ? c->first : item;
            return rx_node_make_opaque(c->arena, item, item);
        }
        if (!is_escaped_literal(item) || is_one_byte) {
            bool is_last = after != ENDS_INSIDE && i + 1 == items.count;
            rx_node_adopt(c->arena, kept, cut_inside(c, item, is_last));
            continue;
        }
        return cut_at(c, node, items, after, kept);
    }
    return kept;
}

const rx_node *rx_guidance_cut(rx_builder *builder, const rx_node *root) {
    cutter c = {&builder->pool->arena, NULL};
    const rx_node *left = cut_sequence(&c, root, ENDS_OPEN_ENDED);
    return c.first ? left : root;
}

rx_span rx_guidance_first_cut(rx_arena *arena, const rx_node *root) {
    cutter c = {arena, NULL};
    cut_sequence(&c, root, ENDS_OPEN_ENDED);
    return (c.first ? c.first : root)->span;
}
