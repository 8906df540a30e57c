/* Sets, concatenation, repeats and assertions, each in a normal form. */
#include "regex/automata/term.h"

static const rx_term *exact_set(rx_pool *pool, rx_set set) {
    return rx_pool_pop_exact(pool, pool->stack.count, &(rx_term){.kind = RX_TERM_SET, .set = set});
}

const rx_term *rx_term_set(rx_pool *pool, rx_set set) {
    if (set.count == 0) {
        return pool->nothing;
    }
    if (!rx_set_is_single(set) || set.bounds[1] > RX_FIRST_NON_ASCII) {
        return exact_set(pool, set);
    }
    const rx_term **known = &pool->characters[set.bounds[0]];
    *known = *known ? *known : exact_set(pool, set);
    return *known;
}

const rx_term *rx_term_character(rx_pool *pool, uint32_t code_point) {
    return rx_term_set(pool, rx_set_of(&pool->arena, code_point));
}

static const rx_term *prepend(rx_pool *pool, const rx_term *head, const rx_term *rest) {
    while (head == pool->all && rest != pool->empty && rx_term_head(rest)->always_empty) {
        rest = rx_term_tail(pool, rest);
    }
    const rx_term *next = rx_term_head(rest);
    if (next == pool->all && head->always_empty) {
        return rest;
    }
    if (head->kind == RX_TERM_AHEAD && next->kind == RX_TERM_AHEAD) {
        const rx_term *both = rx_term_and(pool, head->parts[0], next->parts[0]);
        return rx_term_cat(pool, rx_term_ahead(pool, both), rx_term_tail(pool, rest));
    }
    if (rest == pool->empty || rest == pool->nothing) {
        return rest == pool->empty ? head : rest;
    }
    return rx_pool_exact_cat(pool, head, rest);
}

const rx_term *rx_term_cat(rx_pool *pool, const rx_term *first, const rx_term *second) {
    if (first == pool->nothing || second == pool->empty) {
        return first;
    }
    if (first->kind == RX_TERM_SET) {
        return second == pool->nothing ? second : rx_pool_exact_cat(pool, first, second);
    }
    if (first->kind != RX_TERM_CAT) {
        return first == pool->empty ? second : prepend(pool, first, second);
    }
    size_t base = pool->stack.count;
    for (; first != pool->empty; first = rx_term_tail(pool, first)) {
        rx_pool_push(pool, rx_term_head(first));
    }
    while (pool->stack.count > base) {
        second = prepend(pool, pool->stack.items[--pool->stack.count], second);
    }
    return second;
}

const rx_term *rx_pool_pop_cat(rx_pool *pool, size_t base, const rx_term *rest) {
    while (pool->stack.count > base) {
        rest = rx_term_cat(pool, pool->stack.items[--pool->stack.count], rest);
    }
    return rest;
}

const rx_term *rx_term_repeat(rx_pool *pool, const rx_term *body, uint32_t min, uint32_t max,
                              rx_order order) {
    if (max == 0 || body == pool->empty || (body == pool->nothing && min == 0)) {
        return pool->empty;
    }
    if (body == pool->nothing || (min == 1 && max == 1)) {
        return body;
    }
    if (order == RX_ANY_ORDER) {
        min = body->always_empty ? 0 : min;
        if (body->kind == RX_TERM_REPEAT && body->min <= 1 && body->max == RX_UNBOUNDED) {
            return rx_term_repeat(pool, body->parts[0], min, RX_UNBOUNDED, order);
        }
    }
    return rx_pool_wrap(
        pool, body,
        &(rx_term){.kind = RX_TERM_REPEAT, .variant = (uint8_t)order, .min = min, .max = max});
}

const rx_term *rx_term_ahead(rx_pool *pool, const rx_term *rest) {
    if (rest == pool->all || rest == pool->nothing) {
        return rest == pool->all ? pool->empty : rest;
    }
    return rx_pool_wrap(pool, rest, &(rx_term){.kind = RX_TERM_AHEAD});
}

const rx_term *rx_term_followed_by(rx_pool *pool, const rx_term *body, bool negated) {
    const rx_term *rest = rx_term_cat(pool, body, pool->all);
    return rx_term_ahead(pool, negated ? rx_term_not(pool, rest) : rest);
}

const rx_term *rx_term_preceded_by(rx_pool *pool, const rx_term *body, bool negated) {
    return rx_pool_wrap(pool, rx_term_cat(pool, pool->all, body),
                        &(rx_term){.kind = RX_TERM_BEHIND, .variant = negated});
}

/* `known` has each result plus one. Those that are unbounded end all sums, and need no entry. */
static uint64_t longest_text(rx_pool *pool, const rx_term *term, rx_table *known) {
    rx_key key = {term->id, 0, 0};
    uint64_t longest = rx_table_get(known, key);
    if (longest) {
        return longest - 1;
    }
    switch (term->kind) {
    case RX_TERM_SET:
        return 1;
    case RX_TERM_AHEAD:
    case RX_TERM_BEHIND:
    case RX_TERM_HISTORY:
        return 0;
    case RX_TERM_NOT:
        return RX_UNBOUNDED;
    case RX_TERM_CAT:
        for (; term != pool->empty && longest < RX_UNBOUNDED; term = rx_term_tail(pool, term)) {
            longest += longest_text(pool, rx_term_head(term), known);
        }
        break;
    default:
        for (size_t i = 0; i < term->count && longest < RX_UNBOUNDED; i++) {
            uint64_t part = longest_text(pool, term->parts[i], known);
            longest = part > longest ? part : longest;
        }
        longest *= term->kind == RX_TERM_REPEAT ? term->max : 1;
    }
    if (longest >= RX_UNBOUNDED) {
        return RX_UNBOUNDED;
    }
    rx_table_put(known, key, (uint32_t)longest + 1);
    return longest;
}

uint32_t rx_longest_text(rx_pool *pool, const rx_term *term) {
    rx_table known = {0};
    uint64_t longest = longest_text(pool, term, &known);
    rx_table_free(&known);
    return (uint32_t)longest;
}
