/* lm-format-enforcer treats white space inside a string as if it stood between JSON tokens. */
#include "regex/automata/step.h"
#include "regex/quirks/quirks.h"

/* Adds to `*first` all that the automaton of `node` has a first edge for, and says whether the node
 * can be passed without a character. The edges of a look-ahead count, though they may lead nowhere.
 */
static bool gather_first(rx_arena *arena, const rx_node *node, rx_set *first) {
    if (node->kind == RX_NODE_SET) {
        *first = rx_set_union(arena, *first, rx_set_intersection(arena, node->set, rx_json_spaces));
        return false;
    }
    if (node->kind == RX_NODE_REPEAT && node->max == 0) {
        return true;
    }
    bool is_choice = node->kind == RX_NODE_CHOICE;
    bool passes = !is_choice;
    for (size_t i = 0; i < node->children.count && (passes || is_choice); i++) {
        passes = gather_first(arena, node->children.items[i], first) || (is_choice && passes);
    }
    if (rx_node_is_lookaround(node) && passes) {
        *first = rx_json_spaces;
    }
    return passes || rx_node_is_lookaround(node) ||
           (node->kind == RX_NODE_REPEAT && node->min == 0);
}

/* The white space that may open the string any number of times, without being matched. */
static rx_set skipped_spaces(const rx_builder *builder, const rx_node *root) {
    rx_set first = {0};
    if (builder->semantics->skips_leading_spaces) {
        gather_first(&builder->pool->arena, root, &first);
    }
    return first;
}

const rx_node *rx_lmfe_note_spaces(rx_builder *builder, const rx_node *root) {
    rx_set skipped = skipped_spaces(builder, root);
    builder->takes_spaces |= skipped.count > 0;
    builder->needs_escapes |= rx_set_overlaps(skipped, rx_needs_escape);
    return root;
}

static const rx_term *skipping_spaces(rx_pool *pool, const rx_term *closed, rx_set skipped) {
    const rx_term *spaces = rx_term_set(pool, skipped);
    return rx_term_cat(pool, rx_term_times(pool, spaces, 0, RX_UNBOUNDED),
                       rx_term_cat(pool, rx_term_followed_by(pool, spaces, true), closed));
}

static const rx_term *without_long_runs(rx_pool *pool, const rx_term *closed, uint32_t longest) {
    const rx_term *run = rx_term_times(pool, rx_term_set(pool, rx_json_spaces), 0, longest);
    const rx_term *other = rx_term_set(pool, rx_set_complement(&pool->arena, rx_json_spaces));
    const rx_term *later = rx_term_times(pool, rx_term_cat(pool, other, run), 0, RX_UNBOUNDED);
    return rx_term_and(pool, closed, rx_term_cat(pool, run, later));
}

/* What these rules take away stays in `likely`, as hardly anyone needs it. */
void rx_lmfe_spaces(const rx_builder *builder, const rx_node *root, rx_bounded *texts,
                    bool quoted) {
    if (!builder->takes_spaces) {
        return;
    }
    rx_pool *pool = builder->pool;
    const rx_term *closed = texts->exact;
    const rx_term *exact = closed;
    rx_set skipped = skipped_spaces(builder, root);
    if (skipped.count > 0) {
        const rx_term *opening = quoted ? rx_term_character(pool, '"') : pool->empty;
        const rx_term *inside = quoted ? rx_step(pool, closed, '"') : closed;
        exact = rx_term_cat(pool, opening, skipping_spaces(pool, inside, skipped));
    }
    const rx_term *likely = rx_term_or(pool, closed, exact);
    if (builder->semantics->max_spaces) {
        exact = without_long_runs(pool, exact, builder->semantics->max_spaces);
    }
    *texts = (rx_bounded){exact, likely, likely};
}
