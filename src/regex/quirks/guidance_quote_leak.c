/* guidance lets raw quotes and backslashes into a set that holds the control characters. */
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

/* Branches of one character are merged into one set before quotes leak into it. */
const rx_term *rx_guidance_leak_into_choice(rx_pool *pool, const rx_term *choice) {
    rx_set merged = {0};
    for (size_t i = 0; choice->kind == RX_TERM_OR && i < choice->count; i++) {
        merged = rx_set_union(&pool->arena, merged,
                              rx_set_intersection(&pool->arena, choice->parts[i]->set, controls));
    }
    return brings_in_quotes(&pool->arena, merged)
               ? rx_term_or(pool, choice, rx_term_set(pool, rx_quote_and_backslash))
               : choice;
}
