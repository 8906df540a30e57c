/* guidance lets raw quotes and backslashes into a set that holds the control characters. */
#include <stdlib.h>

#include "regex/quirks/quirks.h"

static const rx_set controls = RX_SET(0, ' ');

static bool brings_in_quotes(rx_arena *arena, rx_set set) {
    if (!rx_set_contains(set, 0)) {
        return false;
    }
    rx_set missing = rx_set_difference(arena, controls, set);
    return missing.count == 0 || rx_set_equal(missing, rx_set_newline);
}

rx_set rx_guidance_leak_into_set(rx_arena *arena, rx_set set) {
    return brings_in_quotes(arena, set) ? rx_set_union(arena, set, rx_quote_and_backslash) : set;
}

static int compare_heads(const void *a, const void *b) {
    uint32_t first = rx_term_head(*(const rx_term *const *)a)->id;
    uint32_t second = rx_term_head(*(const rx_term *const *)b)->id;
    return (first > second) - (first < second);
}

static const rx_term *end_anchor(rx_pool *pool) {
    return rx_build_assertion(pool, RX_ASSERT_END, (rx_set){0});
}

/* To guidance an anchor is no item of its branch, so (a|b)$ is two branches. */
static void add_branches(rx_pool *pool, rx_terms *branches, const rx_term *term) {
    const rx_term *head = rx_term_head(term);
    const rx_term *tail = rx_term_tail(pool, term);
    if (head->kind != RX_TERM_OR || (tail != pool->empty && tail != end_anchor(pool))) {
        RX_PUSH(&pool->arena, *branches, term);
        return;
    }
    for (size_t i = 0; i < head->count; i++) {
        add_branches(pool, branches, rx_term_cat(pool, head->parts[i], tail));
    }
}

/* What leaks from those of `branches` that are one character and then `tail`. */
static const rx_term *leaked_before(rx_pool *pool, rx_terms branches, const rx_term *tail) {
    rx_arena *arena = &pool->arena;
    rx_set merged = {0};
    for (size_t i = 0; i < branches.count; i++) {
        if (rx_term_tail(pool, branches.items[i]) == tail) {
            rx_set members = rx_term_head(branches.items[i])->set;
            merged = rx_set_union(arena, merged, rx_set_intersection(arena, members, controls));
        }
    }
    return brings_in_quotes(arena, merged)
               ? rx_term_cat(pool, rx_term_set(pool, rx_quote_and_backslash), tail)
               : pool->nothing;
}

/* The texts that leak from `branches`, which it reorders. */
static const rx_term *leaked_texts(rx_pool *pool, rx_terms branches) {
    if (branches.count < 2 || !rx_pool_enter(pool)) {
        return pool->nothing;
    }
    const rx_term *leaked = rx_term_or(pool, leaked_before(pool, branches, pool->empty),
                                       leaked_before(pool, branches, end_anchor(pool)));
    qsort((void *)branches.items, branches.count, sizeof(const rx_term *), compare_heads);
    for (size_t first = 0, end = 0; first < branches.count; first = end) {
        const rx_term *head = rx_term_head(branches.items[first]);
        while (end < branches.count && rx_term_head(branches.items[end]) == head) {
            end++;
        }
        rx_terms tails = {0};
        for (size_t i = first; end - first > 1 && head != pool->empty && i < end; i++) {
            add_branches(pool, &tails, rx_term_tail(pool, branches.items[i]));
        }
        leaked = rx_term_or(pool, leaked, rx_term_cat(pool, head, leaked_texts(pool, tails)));
    }
    rx_pool_leave(pool);
    return leaked;
}

/* Branches share what they start with. Where one character is then left of several, those are
 * merged into one set before quotes leak into it. */
const rx_term *rx_guidance_leak_into_choice(rx_pool *pool, const rx_term *choice) {
    rx_terms branches = {0};
    add_branches(pool, &branches, choice);
    return rx_term_or(pool, choice, leaked_texts(pool, branches));
}
