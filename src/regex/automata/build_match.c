/* Whole match against search: what may stand before and after a match. */
#include "regex/automata/builder.h"

static const rx_term *open_start(rx_pool *pool, const rx_term *term, const rx_term *padding) {
    const rx_term *head = rx_term_head(term);
    const rx_term *tail = rx_term_tail(pool, term);
    if (head == rx_build_assertion(pool, RX_ASSERT_START, (rx_set){0})) {
        return tail;
    }
    if (head->kind != RX_TERM_OR || !head->looks_behind) {
        return rx_term_cat(pool, padding, term);
    }
    size_t base = pool->stack.count;
    for (size_t i = 0; i < head->count; i++) {
        rx_pool_push(pool, rx_term_cat(pool, open_start(pool, head->parts[i], padding), tail));
    }
    return rx_pool_pop_or(pool, base);
}

static bool may_end_in_assertion(const rx_term *term) {
    while (term->kind == RX_TERM_CAT) {
        term = term->parts[1];
    }
    for (size_t i = 0; term->kind == RX_TERM_OR && i < term->count; i++) {
        if (may_end_in_assertion(term->parts[i])) {
            return true;
        }
    }
    return term->kind == RX_TERM_AHEAD && !term->looks_behind;
}

static const rx_term *open_end(rx_pool *pool, const rx_term *term, const rx_term *padding) {
    if (!may_end_in_assertion(term)) {
        return rx_term_cat(pool, term, padding);
    }
    size_t base = pool->stack.count;
    for (; term->kind == RX_TERM_CAT; term = term->parts[1]) {
        rx_pool_push(pool, term->parts[0]);
    }
    const rx_term *rest = term->parts[0];
    if (term->kind == RX_TERM_OR) {
        size_t branches = pool->stack.count;
        for (size_t i = 0; i < term->count; i++) {
            rx_pool_push(pool, open_end(pool, term->parts[i], padding));
        }
        rest = rx_pool_pop_or(pool, branches);
    } else if (padding == pool->empty) {
        rest = rest->accepts ? pool->empty : pool->nothing;
    }
    return rx_pool_pop_cat(pool, base, rest);
}

const rx_term *rx_build_match(rx_pool *pool, const rx_term *term, bool whole) {
    const rx_term *padding = whole ? pool->empty : pool->all;
    return open_end(pool, open_start(pool, term, padding), padding);
}
