/* Leftmost-first matching: threads in order of priority, of which a match ends all later ones. */
#ifndef RX_REGEX_AUTOMATA_ORDERED_H
#define RX_REGEX_AUTOMATA_ORDERED_H

#include "regex/automata/term.h"

/* outlines refuses a token whose last byte follows a match and completes no other. What that
 * costs depends on the vocabulary. */
typedef enum {
    RX_NEVER_STOPS,
    RX_STOPS_BYTE_TOKENS, /* every token is one byte */
    RX_STOPS_WORD_TOKENS, /* a token is one character, or goes on into a letter */
} rx_stopping;

/* The letters that a token goes on into. */
extern const rx_set rx_token_letters;

/* The texts that are the first match of `ordered`, a term made with PREFER and ordered repeats. */
const rx_term *rx_term_threads(rx_pool *pool, const rx_term *ordered, rx_stopping stopping);

/* Whether the character that led to this closed state came directly after a match. */
bool rx_threads_passed_match(const rx_term *closed);

#endif
