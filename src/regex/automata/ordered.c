#include "regex/automata/ordered.h"

#include "regex/automata/step.h"

const rx_set rx_token_letters = RX_SET('A', 'Z' + 1, 'a', 'z' + 1);
static const uint64_t letter_bits = 0x07FFFFFE07FFFFFE; /* the same, in the second word of a mask */

/* Pushes what `thread` can become without reading, the preferred last. False if it must wait. */
static bool expand(rx_pool *pool, const rx_term *thread, rx_move *move) {
    const rx_term *head = rx_term_head(thread);
    const rx_term *tail = rx_term_tail(pool, thread);
    if (head->kind == RX_TERM_PREFER) {
        for (size_t i = head->count; i-- > 0;) {
            rx_pool_push(pool, rx_term_cat(pool, head->parts[i], tail));
        }
        return true;
    }
    if (head->kind == RX_TERM_REPEAT) {
        const rx_term *rest =
            rx_term_repeat(pool, head->parts[0], head->min - (head->min > 0),
                           head->max - (head->max != RX_UNBOUNDED), (rx_order)head->variant);
        const rx_term *again = rx_term_cat(pool, head->parts[0], rx_term_cat(pool, rest, tail));
        bool lazy = head->variant == RX_FEWEST_FIRST;
        if (head->min == 0) {
            rx_pool_push(pool, lazy ? again : tail);
        }
        rx_pool_push(pool, lazy && head->min == 0 ? tail : again);
        return true;
    }
    if (head->kind == RX_TERM_SET || head == pool->empty || !move) {
        return false;
    }
    if (rx_pass_in(move, head) == pool->all) {
        rx_pool_push(pool, tail);
    }
    return true;
}

static void reverse(const rx_term **terms, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const rx_term *term = terms[i];
        terms[i] = terms[count - 1 - i];
        terms[count - 1 - i] = term;
    }
}

/* Replaces the threads on the stack by those they lead to without reading, up to the first match.
 * Assertions wait if `move` is NULL. */
static void follow(rx_pool *pool, size_t base, rx_move *move) {
    rx_terms *waiting = &pool->waiting;
    waiting->count = 0;
    reverse(pool->stack.items + base, pool->stack.count - base);
    rx_pool_clear_marks(pool);
    while (pool->stack.count > base && rx_pool_enter(pool)) {
        const rx_term *thread = pool->stack.items[--pool->stack.count];
        if (rx_pool_mark(pool, thread) && !expand(pool, thread, move)) {
            RX_PUSH(&pool->arena, *waiting, thread);
            pool->stack.count = thread == pool->empty ? base : pool->stack.count;
        }
        rx_pool_leave(pool);
    }
    pool->stack.count = base;
    for (size_t i = 0; i < waiting->count; i++) {
        rx_pool_push(pool, waiting->items[i]);
    }
}

static const rx_term *pop_threads(rx_pool *pool, size_t base, rx_stopping stopping,
                                  bool passed_match) {
    follow(pool, base, NULL);
    if (pool->stack.count == base) {
        return pool->nothing;
    }
    return rx_pool_pop_exact(
        pool, base,
        &(rx_term){.kind = RX_TERM_THREADS, .variant = (uint8_t)stopping, .min = passed_match});
}

const rx_term *rx_term_threads(rx_pool *pool, const rx_term *ordered, rx_stopping stopping) {
    rx_pool_push(pool, ordered);
    return pop_threads(pool, pool->stack.count - 1, stopping, false);
}

const rx_term *rx_step_threads(rx_move *move, const rx_term *threads) {
    rx_pool *pool = move->pool;
    rx_stopping stopping = (rx_stopping)threads->variant;
    if (threads->min && stopping != RX_NEVER_STOPS && !rx_accepts_in(threads, move->history) &&
        !(stopping == RX_STOPS_WORD_TOKENS && rx_move_is_among(move, 0, letter_bits))) {
        return pool->nothing;
    }
    size_t base = pool->stack.count;
    for (size_t i = 0; i < threads->count; i++) {
        rx_pool_push(pool, threads->parts[i]);
    }
    follow(pool, base, move);
    bool passed_match = false;
    size_t kept = base;
    for (size_t i = base; i < pool->stack.count; i++) {
        const rx_term *thread = pool->stack.items[i];
        passed_match |= thread == pool->empty;
        if (thread != pool->empty && rx_move_fits(move, rx_term_head(thread))) {
            pool->stack.items[kept++] = rx_term_tail(pool, thread);
        }
    }
    /* The first byte of a longer character completes no match, and its last follows none. */
    bool is_long = passed_match && !rx_move_is_ascii(move);
    pool->stack.count = stopping == RX_STOPS_BYTE_TOKENS && is_long ? base : kept;
    return pop_threads(pool, base, stopping, passed_match && !is_long);
}

bool rx_threads_passed_match(const rx_term *closed) {
    return (closed->kind == RX_TERM_WITH ? closed->parts[1] : closed)->min;
}
