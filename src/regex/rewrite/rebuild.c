/* Removes assertions. Without them a tree is plain but matches too much, so it is cut down to the
 * texts of the original in several ways, of which the shortest wins. */
#include "base/limits.h"
#include "base/memory.h"
#include "regex/rewrite/draft.h"
#include "regex/rewrite/machine.h"

typedef struct {
    rx_draft *draft;
    rx_tidier tidier;
    rx_nodes leaves; /* the author's, whose spellings are used again */
    const rx_node *best;
    uint32_t size; /* of the best; until there is one, the limit */
    bool found;
    uint64_t stop;
} rebuilder;

static const rx_node *relax(rx_draft *draft, const rx_node *node) {
    if (rx_node_is_assertion(node)) {
        return rx_make_empty(draft);
    }
    if (!rx_node_is_atomic(node)) {
        return node;
    }
    return node->kind == RX_NODE_GROUP
               ? node->children.items[0]
               : rx_make_repeat(draft, node->children.items[0], node->min, node->max);
}

/* The tree for the same texts written backwards, if it has no atomic group. */
static const rx_node *mirror(rx_draft *draft, const rx_node *node) {
    static const rx_assertion opposites[][2] = {
        {RX_ASSERT_END_OR_FINAL_NEWLINE, RX_ASSERT_START},
        {RX_ASSERT_START, RX_ASSERT_END},
        {RX_ASSERT_LINE_START, RX_ASSERT_LINE_END},
        {RX_ASSERT_WORD_START, RX_ASSERT_WORD_END},
        {RX_ASSERT_NO_WORD_BEFORE, RX_ASSERT_NO_WORD_AFTER},
    };
    rx_node *turned = rx_node_copy(draft->arena, node);
    for (size_t i = 0; node->kind == RX_NODE_SEQUENCE && i < node->children.count; i++) {
        turned->children.items[i] = node->children.items[rx_index_from(node, RX_BACK, i)];
    }
    for (size_t i = 0; node->kind == RX_NODE_ASSERTION && i < RX_COUNT(opposites); i++) {
        if (node->assertion == opposites[i][0] || node->assertion == opposites[i][1]) {
            turned->assertion = opposites[i][node->assertion == opposites[i][0]];
        }
    }
    if (rx_node_is_lookaround(node)) {
        turned->group = node->group == RX_GROUP_AHEAD ? RX_GROUP_BEHIND : RX_GROUP_AHEAD;
    }
    return turned;
}

static const rx_node *tree_of(const rebuilder *c, const rx_term *term) {
    rx_draft *draft = c->draft;
    if (term->kind == RX_TERM_SET) {
        for (size_t i = 0; i < c->leaves.count; i++) {
            if (rx_set_equal(c->leaves.items[i]->set, term->set)) {
                return c->leaves.items[i];
            }
        }
        return rx_make_set(draft, term->set, NULL);
    }
    if (term->kind == RX_TERM_REPEAT) {
        return rx_make_repeat(draft, tree_of(c, term->parts[0]), term->min, term->max);
    }
    rx_nodes children = {0};
    if (term->kind == RX_TERM_OR || term->kind == RX_TERM_NOTHING) {
        for (size_t i = 0; i < term->count; i++) {
            const rx_node *branch = tree_of(c, term->parts[i]);
            RX_PUSH(draft->arena, children, branch);
        }
        return rx_make_choice(draft, children);
    }
    for (; term != draft->pool->empty; term = rx_term_tail(draft->pool, term)) {
        const rx_node *item = tree_of(c, rx_term_head(term));
        RX_PUSH(draft->arena, children, item);
    }
    return rx_make_sequence(draft, children);
}

static bool is_within(const rebuilder *c, const rx_node *tree, const rx_term *texts) {
    return rx_holds_more(c->draft->pool, rx_texts_of(c->draft, tree), texts, RX_MAX_FIX_STEPS) ==
           RX_ABSENT;
}

/* Conditions on the start of a text are settled soon when it is read forwards, and those on its
 * end when it is read backwards. */
static void try_machine(rebuilder *c, const rx_node *plain, const rx_node *exact, bool backwards,
                        bool splits) {
    rx_draft *draft = c->draft;
    const rx_term *texts = rx_texts_of(draft, exact);
    const rx_term *condition =
        backwards ? rx_texts_of(draft, rx_map_all(draft, exact, mirror)) : texts;
    plain = backwards ? rx_map_all(draft, plain, mirror) : plain;
    /* A way that is far too large must leave steps for the others. */
    uint64_t stop = draft->pool->work + RX_MAX_FIX_STEPS / 4;
    stop = stop < c->stop ? stop : c->stop;
    rx_machine machine;
    if (!rx_machine_build(draft->pool, condition, rx_texts_of(draft, plain), splits, stop,
                          &machine) ||
        (splits && rx_machine_is_ambiguous(draft->pool, &machine, stop))) {
        return;
    }
    /* Earlier ways keep more of what the author wrote, so a later one must be clearly shorter. */
    uint32_t size = c->found ? c->size - c->size / 4 : c->size;
    const rx_term *term = rx_machine_to_term(&c->tidier, &machine, size, stop);
    if (term) {
        const rx_node *tree = tree_of(c, term);
        c->best = backwards ? rx_map_all(draft, tree, mirror) : tree;
        c->size = rx_tidy_size(&c->tidier, term);
        c->found = true;
    }
}

static bool has_no_mirror(const rx_node *node) {
    return rx_node_is_atomic(node) || rx_node_asserts(node, RX_ASSERT_LINE_START_NOT_END) ||
           rx_node_asserts(node, RX_ASSERT_CRLF_LINE_START) ||
           rx_node_asserts(node, RX_ASSERT_CRLF_LINE_END);
}

static void try_each_way(rebuilder *c, const rx_node *plain, const rx_node *exact) {
    rx_draft *draft = c->draft;
    const rx_node *tight = rx_tighten(draft, plain, exact);
    if (is_within(c, tight, rx_texts_of(draft, exact))) {
        c->best = tight;
        c->size = rx_tidy_size(&c->tidier, rx_texts_of(draft, tight));
        c->found = true;
    }
    c->stop = draft->pool->work + RX_MAX_FIX_STEPS;
    unsigned directions = rx_node_find(exact, has_no_mirror) ? 1 : 2;
    for (unsigned way = 0; tight && way < 4 * directions; way++) {
        if (!(way & 2) || tight != plain) {
            try_machine(c, way & 2 ? plain : tight, exact, way & 4, !(way & 1));
        }
    }
}

const rx_node *rx_rebuild(rx_draft *draft, const rx_node *tree) {
    const rx_node *plain =
        rx_map_tree(draft, rx_map_tree(draft, tree, rx_inline_lookarounds), relax);
    rebuilder c = {.draft = draft,
                   .tidier.pool = draft->pool,
                   .size = (uint32_t)draft->request->query.pattern.length + RX_MAX_FIX_GROWTH};
    if (!plain || is_within(&c, plain, rx_texts_of(draft, tree))) {
        return plain;
    }
    c.leaves = rx_node_list(draft->arena, plain, RX_NODE_SET);
    try_each_way(&c, plain, tree);
    rx_table_free(&c.tidier.sizes);
    draft->too_large = !c.found;
    return c.best;
}
