/* A search goes through a count one round at a time. Without the large ones it ends soon, and what
 * it then proves absent is absent with them too. */
#include "grammar/compiled_grammar.h"

typedef struct {
    rx_arena scratch;
    rx_pool *pool;
    rx_table known; /* from the id of a term to its place in `widened`, from 1 */
    rx_terms widened;
} widening;

static const rx_term *widen(widening *w, const rx_term *term, unsigned depth);

static const rx_term *recall(const widening *w, const rx_term *term) {
    uint32_t place = w->widened.count ? rx_table_get(&w->known, (rx_key){term->id, 0, 0}) : 0;
    return place ? w->widened.items[place - 1] : NULL;
}

static const rx_term *remember(widening *w, const rx_term *term, const rx_term *wide) {
    RX_PUSH(&w->scratch, w->widened, wide);
    rx_table_put(&w->known, (rx_key){term->id, 0, 0}, (uint32_t)w->widened.count);
    return wide;
}

/* A chain may be as long as a text, so its tails take no recursion. */
static const rx_term *widen_chain(widening *w, const rx_term *term, unsigned depth) {
    rx_terms links = {0};
    for (; term->kind == RX_TERM_CAT && !recall(w, term); term = term->parts[1]) {
        RX_PUSH(&w->scratch, links, term);
    }
    const rx_term *tail = widen(w, term, depth);
    while (links.count) {
        const rx_term *link = links.items[--links.count];
        const rx_term *head = widen(w, link->parts[0], depth);
        bool is_same = head == link->parts[0] && tail == link->parts[1];
        tail = remember(w, link, is_same ? link : rx_term_cat(w->pool, head, tail));
    }
    return tail;
}

static const rx_term *widen_choice(widening *w, const rx_term *term, unsigned depth) {
    size_t base = w->pool->stack.count;
    bool is_same = true;
    for (size_t i = 0; i < term->count; i++) {
        const rx_term *part = widen(w, term->parts[i], depth);
        is_same = is_same && part == term->parts[i];
        rx_pool_push(w->pool, part);
    }
    if (is_same) {
        w->pool->stack.count = base;
        return term;
    }
    return rx_pool_pop_or(w->pool, base);
}

/* No witness is long enough to tell a count that is dropped here from none. */
static const rx_term *widen_repeat(widening *w, const rx_term *term, unsigned depth) {
    const rx_term *body = widen(w, term->parts[0], depth);
    if ((term->max == RX_UNBOUNDED ? term->min : term->max) > RX_MAX_GRAMMAR_WITNESS_BYTES) {
        uint32_t min = term->min > RX_MAX_GRAMMAR_WITNESS_BYTES ? 1 : term->min;
        return rx_term_times(w->pool, body, min, RX_UNBOUNDED);
    }
    return body == term->parts[0] ? term : rx_term_times(w->pool, body, term->min, term->max);
}

/* What is left as it is, such as a complement, is only slower. */
static const rx_term *widen(widening *w, const rx_term *term, unsigned depth) {
    bool has_parts =
        term->kind == RX_TERM_CAT || term->kind == RX_TERM_OR || term->kind == RX_TERM_REPEAT;
    const rx_term *known = has_parts && depth < RX_MAX_PATTERN_DEPTH ? recall(w, term) : term;
    return known ? known
                 : remember(w, term,
                            term->kind == RX_TERM_CAT  ? widen_chain(w, term, depth + 1)
                            : term->kind == RX_TERM_OR ? widen_choice(w, term, depth + 1)
                                                       : widen_repeat(w, term, depth + 1));
}

rx_compiled_grammar *rx_without_large_counts(rx_compiled_grammar *compiled) {
    widening w = {.pool = &compiled->shared->pool};
    rx_arena *arena = &w.pool->arena;
    rx_compiled_grammar *wide = compiled;
    for (uint32_t i = 0; i < compiled->nodes.count; i++) {
        const rx_grammar_node *node = &compiled->nodes.items[i];
        /* A lazy or ignored terminal that matches more leaves less for the others. */
        bool is_kept = node->is_lazy || i == compiled->ignored;
        bool is_text = node->written->kind == RX_EXPRESSION_TEXT;
        const rx_term *term =
            !node->term || is_text || is_kept ? node->term : widen(&w, node->term, 0);
        if (term == node->term) {
            continue;
        }
        if (wide == compiled) {
            wide = rx_arena_copy(arena, compiled, 1, sizeof *compiled);
            wide->nodes.capacity = compiled->nodes.count;
            wide->nodes.items =
                rx_arena_copy(arena, compiled->nodes.items, compiled->nodes.count, sizeof *node);
        }
        wide->nodes.items[i].term = term;
    }
    rx_table_free(&w.known);
    rx_arena_free(&w.scratch);
    return wide;
}
