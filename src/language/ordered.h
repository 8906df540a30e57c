/* Leftmost-first matching: threads in order of priority, of which a match ends all later ones. */
#ifndef RX_LANGUAGE_ORDERED_H
#define RX_LANGUAGE_ORDERED_H

#include "language/term.h"

/* The texts that are the first match of `ordered`, a term made with PREFER and ordered repeats.
 * With `stops_after_match`, a byte that follows a match must complete another. */
const rx_term *rx_term_threads(rx_pool *pool, const rx_term *ordered, bool stops_after_match);
const rx_term *rx_step_threads(rx_pool *pool, const rx_term *threads, const rx_term *history,
                               uint32_t character);
/* Whether the character that led to this closed state came directly after a match. */
bool rx_threads_passed_match(const rx_term *closed);

#endif
