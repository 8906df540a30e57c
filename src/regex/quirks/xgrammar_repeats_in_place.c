/* xgrammar makes x? by adding a shortcut from the start state of x to its first end state.
 * If either state lies on a loop, the shortcut lets more through: (ab+)? then takes b, and (a*b)?
 * takes a. x{n,} has a like fault, as it loops back to a first end state.
 *
 * A repeat that is too large to unroll comes back to its start state after each round, and may
 * then take any other edge from there. Of that, only a single detour is modelled, and
 * xgrammar_shared_starts.c finds where there may be others.
 *
 * No automaton is built here. Edges are only ever added at those states, so it is enough to know,
 * for each part, which texts lead from one of them to another. */
#include "regex/quirks/quirks.h"

/* The texts that lead from one state to the start, to the first end, and to any end. */
typedef struct {
    const rx_term *start, *first, *end;
} routes;

typedef struct {
    routes from_start, from_first;
    const rx_term *loop; /* the rounds of the * or + at the end; NULL if there is none */
    /* Likewise, those of a large repeat that has only single sets before it. */
    const rx_term *detour;
    uint32_t sets_before_detour;
} part;

/* `loop` is NULL, or a starred set on the state where `node` starts. */
static part build_part(rx_builder *builder, const rx_node *node, const rx_node *loop);

static const rx_term *star(rx_pool *pool, const rx_term *body) {
    return rx_term_times(pool, body, 0, RX_UNBOUNDED);
}

static routes after(rx_pool *pool, const rx_term *text, routes rest) {
    return (routes){rx_term_cat(pool, text, rest.start), rx_term_cat(pool, text, rest.first),
                    rx_term_cat(pool, text, rest.end)};
}

static routes either(rx_pool *pool, routes a, routes b) {
    return (routes){rx_term_or(pool, a.start, b.start), rx_term_or(pool, a.first, b.first),
                    rx_term_or(pool, a.end, b.end)};
}

static part one_edge(const rx_pool *pool, const rx_term *texts) {
    return (part){.from_start = {pool->empty, texts, texts},
                  .from_first = {pool->nothing, pool->empty, pool->empty}};
}

static part one_state(const rx_term *loop) {
    return (part){.from_start = {loop, loop, loop}, .from_first = {loop, loop, loop}};
}

static const rx_term *leading_detour(const part *x) {
    return x->sets_before_detour ? NULL : x->detour;
}

static part joined(rx_pool *pool, part a, part b) {
    b.from_start.start = b.from_first.start = pool->nothing;
    if (a.loop && leading_detour(&b)) {
        b.from_start = after(pool, rx_term_times(pool, rx_term_cat(pool, b.detour, a.loop), 0, 1),
                             b.from_start);
    }
    if (a.from_start.end->kind == RX_TERM_SET) {
        b.sets_before_detour++;
    } else if (a.from_start.end != pool->empty) {
        b.detour = a.detour;
        b.sets_before_detour = a.sets_before_detour;
    }
    b.from_start = after(pool, a.from_start.end, b.from_start);
    b.from_start.start = a.from_start.start;
    return b;
}

static part optional(rx_pool *pool, part x) {
    routes skipped = after(pool, star(pool, x.from_first.start), x.from_first);
    routes skipping = after(pool, x.from_start.start, skipped);
    part result = {either(pool, x.from_start, skipping), skipped, NULL, leading_detour(&x), 0};
    if (skipping.end == pool->empty) {
        result.from_start.end = rx_term_times(pool, x.from_start.end, 0, 1);
    }
    return result;
}

static part plus(rx_pool *pool, part x) {
    routes looping = after(pool, star(pool, x.from_start.end), x.from_start);
    looping.end = rx_term_times(pool, x.from_start.end, 1, RX_UNBOUNDED);
    routes again = either(pool, x.from_first, after(pool, x.from_first.end, looping));
    again.end = rx_term_cat(pool, x.from_first.end, star(pool, x.from_start.end));
    return (part){looping, again, looping.end, NULL, 0};
}

/* A chain of `max` copies, of which those from the `min`th on can end it. */
static part bounded(rx_pool *pool, part x, uint32_t min, uint32_t max) {
    const rx_term *once = x.from_start.end;
    uint32_t first = min ? min : 1;
    x.from_start.first =
        rx_term_cat(pool, rx_term_times(pool, once, first - 1, first - 1), x.from_start.first);
    x.from_start.end = rx_term_times(pool, once, min, max);
    x.from_first.start = first == 1 ? x.from_first.start : pool->nothing;
    x.from_first.end =
        rx_term_cat(pool, x.from_first.end, rx_term_times(pool, once, 0, max - first));
    return x;
}

/* A chain of copies, and one more whose ends lead back to the first end of the one before it. */
static part unbounded(rx_pool *pool, part x, uint32_t min) {
    const rx_term *once = x.from_start.end;
    const rx_term *onward = x.from_first.end;
    const rx_term *rounds = star(pool, rx_term_cat(pool, once, onward));
    uint32_t chain = min > 1 ? min - 1 : 1;
    /* The routes from the start of the last copy. */
    routes last = after(pool, rounds, x.from_start);
    routes back = after(pool, last.end, x.from_first);
    last.start = chain == 1 ? back.start : pool->nothing;
    if (min <= 1) {
        last.first = back.first;
        last.end = rx_term_cat(pool, rounds, rx_term_times(pool, once, 0, 1));
    }
    routes direct = {x.from_start.start, pool->nothing, pool->nothing};
    part result = {min <= 1 ? x.from_start : direct, x.from_first, NULL, leading_detour(&x), 0};
    if (min > 1) {
        result.from_first.start =
            chain == 1 ? rx_term_cat(pool, onward, x.from_first.start) : pool->nothing;
        onward = rx_term_cat(pool, onward, onward);
    }
    result.from_start =
        either(pool, result.from_start, after(pool, rx_term_times(pool, once, chain, chain), last));
    result.from_first = either(pool, result.from_first, after(pool, onward, last));
    if (x.from_first.end == pool->empty) {
        result.from_start.end = rx_term_times(pool, once, min ? min : 1, RX_UNBOUNDED);
    }
    return result;
}

/* A repeat that is too large to unroll calls its body as a rule, which is like a character. After
 * each round comes `between`. */
static part called(rx_builder *builder, const rx_node *node, const rx_term *between) {
    rx_pool *pool = builder->pool;
    bool was_large = builder->in_large_repeat;
    builder->in_large_repeat = true;
    const rx_term *once = build_part(builder, node->children.items[0], NULL).from_start.end;
    builder->in_large_repeat = was_large;
    part result =
        one_edge(pool, rx_term_times(pool, rx_term_cat(pool, once, between), node->min, node->max));
    uint32_t rounds = rx_node_largest_count(node);
    result.detour = rx_term_times(pool, once, 1, rounds - 1);
    if (node->max == RX_UNBOUNDED) {
        result.from_first.first = result.from_first.end = star(pool, once);
    }
    return result;
}

static part counted(rx_pool *pool, part x, const rx_node *node) {
    x = node->max == RX_UNBOUNDED ? unbounded(pool, x, node->min)
                                  : bounded(pool, x, node->min, node->max);
    x.loop = NULL;
    if (node->min == 0) {
        /* This time a new start state is added, as it should be. */
        x.from_start.start = pool->empty;
        x.from_first.start = pool->nothing;
    }
    if (node->min == 0 && node->max == RX_UNBOUNDED) {
        x.from_start.end = rx_term_times(pool, x.from_start.end, 0, 1);
    }
    return x;
}

static part build_repeat(rx_builder *builder, const rx_node *node, const rx_node *loop) {
    rx_pool *pool = builder->pool;
    if (node->max == 0) {
        return one_state(pool->empty);
    }
    if (rx_is_large_repeat(builder->semantics, node)) {
        /* The set loops on the very state that the repeat comes back to. */
        return called(builder, node, loop ? rx_build(builder, loop) : pool->empty);
    }
    part x =
        build_part(builder, node->children.items[0], !node->braced && node->max == 1 ? loop : NULL);
    part result = one_state(star(pool, x.from_start.end));
    if (node->braced) {
        result = counted(pool, x, node);
    } else if (node->min > 0) {
        result = plus(pool, x);
    } else if (node->max == 1) {
        result = optional(pool, x);
    } else {
        result.loop = rx_term_times(pool, x.from_start.end, 1, RX_UNBOUNDED);
    }
    if (leading_detour(&x) && node->min == 0) {
        /* Each round of a * comes back to the state where the detour ends. */
        const rx_term *rounds = result.loop ? result.from_start.end : pool->empty;
        result.from_start.end =
            rx_term_or(pool, result.from_start.end, rx_term_cat(pool, rounds, x.detour));
    }
    return result;
}

/* From the large repeat in branch `a` into branch `b`. Branches share states for as long as they
 * open with the same sets. */
static const rx_term *crossing(rx_pool *pool, const part *a, const part *b) {
    const rx_term *own = a->from_start.end;
    const rx_term *other = b->from_start.end;
    size_t base = pool->stack.count;
    for (uint32_t i = 0; i < a->sets_before_detour; i++) {
        if (rx_term_head(own) != rx_term_head(other)) {
            pool->stack.count = base;
            return pool->nothing;
        }
        rx_pool_push(pool, rx_term_head(own));
        own = rx_term_tail(pool, own);
        other = rx_term_tail(pool, other);
    }
    return rx_pool_pop_cat(pool, base,
                           own == other ? pool->nothing : rx_term_cat(pool, a->detour, other));
}

static part build_choice(rx_builder *builder, const rx_node *node, const rx_node *loop) {
    rx_pool *pool = builder->pool;
    size_t count = node->children.count;
    part *branches = RX_NEW_ARRAY(&pool->arena, part, count);
    size_t base = pool->stack.count;
    for (size_t i = 0; i < count; i++) {
        branches[i] = build_part(builder, node->children.items[i], loop);
        rx_pool_push(pool, branches[i].from_start.end);
    }
    part result = {.from_start = branches[0].from_start, .from_first = branches[0].from_first};
    for (size_t i = 0; i < count && pool->work <= pool->deadline; i++) {
        for (size_t j = 0; branches[i].detour && j < count; j++) {
            rx_pool_push(pool, crossing(pool, &branches[i], &branches[j]));
        }
        result.detour = result.detour ? result.detour : leading_detour(&branches[i]);
    }
    pool->spent |= pool->work > pool->deadline;
    result.from_start.end = rx_pool_pop_or(pool, base);
    result.from_start.start = pool->empty;
    result.from_first.start = pool->nothing;
    return result;
}

static part build_item(rx_builder *builder, const rx_nodes *items, size_t index,
                       const rx_node *loop) {
    if (index > 0) {
        const rx_node *before = items->items[index - 1];
        bool is_starred_set = before->kind == RX_NODE_REPEAT && !before->braced &&
                              before->min == 0 && before->max == RX_UNBOUNDED &&
                              before->children.items[0]->kind == RX_NODE_SET;
        loop = is_starred_set ? before : NULL;
    }
    return build_part(builder, items->items[index], loop);
}

static part build_part(rx_builder *builder, const rx_node *node, const rx_node *loop) {
    rx_pool *pool = builder->pool;
    pool->spent |= pool->work > pool->deadline;
    bool is_series = rx_node_is_series(node);
    if (node->kind == RX_NODE_EMPTY || (is_series && node->children.count == 0) || pool->spent) {
        return one_state(pool->empty);
    }
    if (is_series) {
        size_t i = node->children.count - 1;
        part rest = build_item(builder, &node->children, i, loop);
        while (i-- > 0) {
            rest = joined(pool, build_item(builder, &node->children, i, loop), rest);
        }
        return rest;
    }
    if (node->kind == RX_NODE_CHOICE) {
        return build_choice(builder, node, loop);
    }

    if (node->kind == RX_NODE_REPEAT && node->greed != RX_POSSESSIVE) {
        return build_repeat(builder, node, loop);
    }
    return one_edge(pool, rx_build(builder, node));
}

const rx_term *rx_xgrammar_repeats_in_place(rx_builder *builder, const rx_node *node) {
    return build_part(builder, node, NULL).from_start.end;
}
