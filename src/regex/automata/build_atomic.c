/* An atomic group keeps only the first way in which its body matches. Each later choice is
 * therefore guarded by a negative look-ahead for the earlier ones. */
#include "base/limits.h"
#include "regex/automata/builder.h"

/* `after` is what must still match inside the atomic group. */
static const rx_term *first_match(rx_builder *builder, const rx_node *node, const rx_term *after);

static const rx_term *unless(rx_pool *pool, const rx_term *term, const rx_term *after) {
    return rx_term_followed_by(pool, rx_term_cat(pool, term, after), true);
}

static const rx_term *first_of_loop(rx_builder *builder, const rx_node *node, const rx_term *body,
                                    const rx_term *after) {
    rx_pool *pool = builder->pool;
    const rx_term *later = rx_term_cat(pool, rx_term_times(pool, body, 0, RX_UNBOUNDED), after);
    const rx_term *once = first_match(builder, node->children.items[0], later);
    if (node->greed == RX_LAZY) {
        once = rx_term_cat(pool, unless(pool, pool->empty, after), once);
        return rx_term_times(pool, once, 0, RX_UNBOUNDED);
    }
    return rx_term_cat(pool, rx_term_times(pool, once, 0, RX_UNBOUNDED), unless(pool, body, later));
}

static const rx_term *first_of_repeat(rx_builder *builder, const rx_node *node,
                                      const rx_term *after) {
    rx_pool *pool = builder->pool;
    const rx_term *body = rx_build(builder, node->children.items[0]);
    bool unbounded = node->max == RX_UNBOUNDED;
    if (body->kind == RX_TERM_SET && after->always_empty && node->greed != RX_LAZY) {
        const rx_term *stopped = rx_term_cat(pool, rx_term_times(pool, body, node->min, node->max),
                                             unless(pool, body, after));
        return unbounded
                   ? stopped
                   : rx_term_or(pool, stopped, rx_term_times(pool, body, node->max, node->max));
    }
    uint32_t copies = unbounded ? node->min : node->max;
    /* Engines differ on when an iteration that matched nothing ends a loop. */
    if (copies > RX_MAX_ATOMIC_COPIES || (body->may_be_empty && node->max > 1)) {
        return rx_build_opaque(builder, node);
    }
    const rx_term *rest = unbounded ? first_of_loop(builder, node, body, after) : pool->empty;
    for (uint32_t done = copies; done > 0; done--) {
        uint32_t min = node->min > done ? node->min - done : 0;
        uint32_t max = unbounded ? RX_UNBOUNDED : node->max - done;
        const rx_term *later = rx_term_cat(pool, rx_term_times(pool, body, min, max), after);
        rest = rx_term_cat(pool, first_match(builder, node->children.items[0], later), rest);
        if (done > node->min && node->greed == RX_LAZY) {
            rest = rx_term_cat(pool, unless(pool, pool->empty, after), rest);
            rest = rx_term_or(pool, pool->empty, rest);
        } else if (done > node->min) {
            rest = rx_term_or(pool, rest, unless(pool, body, later));
        }
    }
    return rest;
}

static const rx_term *first_of_children(rx_builder *builder, const rx_node *node,
                                        const rx_term *after) {
    rx_pool *pool = builder->pool;
    const rx_nodes *children = &node->children;
    if (node->kind == RX_NODE_CHOICE) {
        const rx_term *result = pool->nothing;
        const rx_term *earlier = pool->nothing;
        for (size_t i = 0; i < children->count; i++) {
            const rx_term *branch = first_match(builder, children->items[i], after);
            result =
                rx_term_or(pool, result, rx_term_cat(pool, unless(pool, earlier, after), branch));
            earlier = rx_term_or(pool, earlier, rx_build(builder, children->items[i]));
        }
        return result;
    }
    const rx_term *result = pool->empty;
    for (size_t i = children->count; i-- > 0;) {
        result = rx_term_cat(pool, first_match(builder, children->items[i], after), result);
        after = i ? rx_term_cat(pool, rx_build(builder, children->items[i]), after) : after;
    }
    return result;
}

static const rx_term *first_match(rx_builder *builder, const rx_node *node, const rx_term *after) {
    bool has_choices = rx_node_is_series(node) || node->kind == RX_NODE_CHOICE ||
                       (node->kind == RX_NODE_REPEAT && node->greed != RX_POSSESSIVE);
    if (!rx_pool_enter(builder->pool)) {
        return rx_build_opaque(builder, node);
    }
    const rx_term *term = NULL;
    if (!has_choices) {
        term = rx_build(builder, node);
    } else if (node->kind == RX_NODE_REPEAT) {
        term = first_of_repeat(builder, node, after);
    } else {
        term = first_of_children(builder, node, after);
    }
    rx_pool_leave(builder->pool);
    return term;
}

const rx_term *rx_build_atomic(rx_builder *builder, const rx_node *node) {
    const rx_term *empty = builder->pool->empty;
    builder->has_assertions = true;
    if (builder->pool->spent) {
        return rx_build_opaque(builder, node);
    }
    return node->kind == RX_NODE_REPEAT ? first_of_repeat(builder, node, empty)
                                        : first_match(builder, node->children.items[0], empty);
}
