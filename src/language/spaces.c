#include "language/spaces.h"

#include "language/step.h"

const rx_set rx_json_spaces = RX_SET('\t', '\n' + 1, '\r', '\r' + 1, ' ', ' ' + 1);

/* White space that could come first may come any number of times, and is not matched. */
static const rx_term *skipping_spaces(rx_pool *pool, const rx_term *closed) {
    rx_set skipped = {0};
    for (uint32_t space = 0; space <= ' '; space++) {
        if (rx_set_contains(rx_json_spaces, space) &&
            rx_step(pool, closed, space) != pool->nothing) {
            skipped = rx_set_union(&pool->arena, skipped, rx_set_of(&pool->arena, space));
        }
    }
    if (skipped.count == 0) {
        return closed;
    }
    const rx_term *spaces = rx_term_set(pool, skipped);
    return rx_term_cat(pool, rx_term_repeat(pool, spaces, 0, RX_UNBOUNDED, RX_ANY_ORDER),
                       rx_term_cat(pool, rx_term_followed_by(pool, spaces, true), closed));
}

static const rx_term *without_long_runs(rx_pool *pool, const rx_term *closed, uint32_t longest) {
    const rx_term *run =
        rx_term_repeat(pool, rx_term_set(pool, rx_json_spaces), 0, longest, RX_ANY_ORDER);
    const rx_term *other = rx_term_set(pool, rx_set_complement(&pool->arena, rx_json_spaces));
    const rx_term *later =
        rx_term_repeat(pool, rx_term_cat(pool, other, run), 0, RX_UNBOUNDED, RX_ANY_ORDER);
    return rx_term_and(pool, closed, rx_term_cat(pool, run, later));
}

rx_bounded rx_apply_space_rules(rx_pool *pool, const rx_semantics *semantics, const rx_term *closed,
                                bool quoted) {
    const rx_term *exact = closed;
    if (semantics->skips_leading_spaces) {
        const rx_term *opening = quoted ? rx_term_character(pool, '"') : pool->empty;
        const rx_term *inside = quoted ? rx_step(pool, closed, '"') : closed;
        const rx_term *skipping = skipping_spaces(pool, inside);
        exact = skipping == inside ? closed : rx_term_cat(pool, opening, skipping);
    }
    const rx_term *likely = rx_term_or(pool, closed, exact);
    if (semantics->max_spaces) {
        exact = without_long_runs(pool, exact, semantics->max_spaces);
    }
    return (rx_bounded){exact, likely, likely};
}
