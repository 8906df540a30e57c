/* Union, intersection and complement. Their parts are flat, sorted and distinct, which is what
 * keeps the number of states finite. */
#include <stdlib.h>

#include "regex/automata/term.h"

enum { FEW_PARTS = 24 };

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare_ids(const void *a, const void *b) {
    return compare_numbers((*(const rx_term *const *)a)->id, (*(const rx_term *const *)b)->id);
}

/* Most lists are so short that qsort would take several times as long. */
static inline void sort(const rx_term **terms, size_t count,
                        int (*compare)(const void *, const void *)) {
    if (count > FEW_PARTS) {
        qsort((void *)terms, count, sizeof(const rx_term *), compare);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const rx_term *term = terms[i];
        size_t j = i;
        for (; j > 0 && compare((const void *)&terms[j - 1], (const void *)&term) > 0; j--) {
            terms[j] = terms[j - 1];
        }
        terms[j] = term;
    }
}

void rx_pool_sort(rx_pool *pool, size_t base) {
    sort(pool->stack.items + base, pool->stack.count - base, compare_ids);
}

/* Replaces each term of `kind` on the stack by its parts. */
static void flatten(rx_pool *pool, size_t base, rx_term_kind kind) {
    for (size_t i = base, end = pool->stack.count; i < end; i++) {
        const rx_term *term = pool->stack.items[i];
        if (term->kind == kind) {
            pool->stack.items[i] = term->parts[0];
            for (size_t j = 1; j < term->count; j++) {
                rx_pool_push(pool, term->parts[j]);
            }
        }
    }
}

static const rx_term *finish(rx_pool *pool, size_t base, rx_term_kind kind, const rx_term *neutral,
                             const rx_term *absorbing) {
    const rx_term **terms = pool->stack.items + base;
    size_t count = pool->stack.count - base;
    size_t kept = 0;
    pool->work += count / 2;
    pool->stack.count = base;
    sort(terms, count, compare_ids);
    for (size_t i = 0; i < count; i++) {
        const rx_term *term = terms[i];
        bool has_opposite =
            term->kind == RX_TERM_NOT && bsearch((const void *)term->parts, (const void *)terms,
                                                 kept, sizeof(const rx_term *), compare_ids);
        if (term == absorbing || has_opposite) {
            return absorbing;
        }
        if (term != neutral && (kept == 0 || term != terms[kept - 1])) {
            terms[kept++] = term;
        }
    }
    if (kept <= 1) {
        return kept ? terms[0] : neutral;
    }
    pool->stack.count = base + kept;
    return rx_pool_pop_exact(pool, base, &(rx_term){.kind = (uint8_t)kind});
}

static uint32_t tail_id(const rx_term *term) {
    return term->kind == RX_TERM_CAT ? term->parts[1]->id : 0;
}

static int compare_counted(const void *left, const void *right) {
    const rx_term *a = *(const rx_term *const *)left;
    const rx_term *b = *(const rx_term *const *)right;
    int order = compare_numbers(rx_term_head(a)->parts[0]->id, rx_term_head(b)->parts[0]->id);
    order = order ? order : compare_numbers(tail_id(a), tail_id(b));
    return order ? order : compare_numbers(rx_term_head(a)->min, rx_term_head(b)->min);
}

/* Moves the terms whose head is of `kind` to the front, and counts them. */
static size_t gather(rx_pool *pool, size_t base, rx_term_kind kind) {
    const rx_term **terms = pool->stack.items + base;
    size_t found = 0;
    for (size_t i = 0; i < pool->stack.count - base; i++) {
        const rx_term *term = terms[i];
        if (rx_term_head(term)->kind == kind) {
            terms[i] = terms[found];
            terms[found++] = term;
        }
    }
    return found;
}

/* x{1,3}y | x{2,5}y is x{1,5}y. Without this a search for x{5000} would keep 5000 threads. */
static void merge_counters(rx_pool *pool, size_t base) {
    size_t end = base + gather(pool, base, RX_TERM_REPEAT);
    if (end - base < 2) {
        return;
    }
    sort(pool->stack.items + base, end - base, compare_counted);
    for (size_t i = base; i < end;) {
        const rx_term *first = pool->stack.items[i];
        const rx_term *repeat = rx_term_head(first);
        uint32_t max = repeat->max;
        size_t next = i + 1;
        for (; next < end; next++) {
            const rx_term *other = rx_term_head(pool->stack.items[next]);
            if (other->parts[0] != repeat->parts[0] || other->min > (uint64_t)max + 1 ||
                tail_id(pool->stack.items[next]) != tail_id(first)) {
                break;
            }
            max = other->max > max ? other->max : max;
            pool->stack.items[next] = pool->nothing;
        }
        if (max != repeat->max) {
            repeat = rx_term_times(pool, repeat->parts[0], repeat->min, max);
            const rx_term *merged = rx_term_cat(pool, repeat, rx_term_tail(pool, first));
            pool->stack.items[i] = merged;
        }
        i = next;
    }
}

static int compare_tails(const void *left, const void *right) {
    int order = compare_numbers(tail_id(*(const rx_term *const *)left),
                                tail_id(*(const rx_term *const *)right));
    return order ? order : compare_ids(left, right);
}

/* Threads that differ only in their look-ahead become one, if its counters merge. A search for
 * (?=.{1,32}$)x would otherwise keep any subset of 32 threads. */
static void merge_conditions(rx_pool *pool, size_t base) {
    size_t end = base + gather(pool, base, RX_TERM_AHEAD);
    if (end - base < 2) {
        return;
    }
    sort(pool->stack.items + base, end - base, compare_tails);
    for (size_t i = base + 1; i < end; i++) {
        const rx_term *a = pool->stack.items[i - 1];
        const rx_term *b = pool->stack.items[i];
        if (tail_id(a) != tail_id(b)) {
            continue;
        }
        const rx_term *either =
            rx_term_or(pool, rx_term_head(a)->parts[0], rx_term_head(b)->parts[0]);
        if (rx_term_head(either)->kind == RX_TERM_REPEAT && either != pool->all) {
            const rx_term *merged =
                rx_term_cat(pool, rx_term_ahead(pool, either), rx_term_tail(pool, b));
            pool->stack.items[i - 1] = pool->nothing;
            pool->stack.items[i] = merged;
        }
    }
}

const rx_term *rx_pool_pop_or(rx_pool *pool, size_t base) {
    if (pool->stack.count == base + 1) {
        return pool->stack.items[--pool->stack.count];
    }
    flatten(pool, base, RX_TERM_OR);
    merge_counters(pool, base);
    merge_conditions(pool, base);
    return finish(pool, base, RX_TERM_OR, pool->nothing, pool->all);
}

const rx_term *rx_pool_pop_and(rx_pool *pool, size_t base) {
    flatten(pool, base, RX_TERM_AND);
    return finish(pool, base, RX_TERM_AND, pool->all, pool->nothing);
}

const rx_term *rx_term_or(rx_pool *pool, const rx_term *a, const rx_term *b) {
    if (a == pool->nothing || b == pool->nothing || a == b) {
        return a == pool->nothing ? b : a;
    }
    rx_pool_push(pool, a);
    rx_pool_push(pool, b);
    return rx_pool_pop_or(pool, pool->stack.count - 2);
}

const rx_term *rx_term_and(rx_pool *pool, const rx_term *a, const rx_term *b) {
    if (a == pool->all || b == pool->all || a == b) {
        return a == pool->all ? b : a;
    }
    rx_pool_push(pool, a);
    rx_pool_push(pool, b);
    return rx_pool_pop_and(pool, pool->stack.count - 2);
}

const rx_term *rx_term_not(rx_pool *pool, const rx_term *term) {
    if (term == pool->all || term == pool->nothing) {
        return term == pool->all ? pool->nothing : pool->all;
    }
    return term->kind == RX_TERM_NOT ? term->parts[0]
                                     : rx_pool_wrap(pool, term, &(rx_term){.kind = RX_TERM_NOT});
}
