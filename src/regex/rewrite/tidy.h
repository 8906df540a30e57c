/* Joins terms of sets, sequences, choices and repeats so that they are short when printed. */
#ifndef RX_REGEX_REWRITE_TIDY_H
#define RX_REGEX_REWRITE_TIDY_H

#include "regex/automata/term.h"

/* Set `pool`; free `sizes` when done. */
typedef struct {
    rx_pool *pool;
    rx_table sizes;
} rx_tidier;

/* About how many characters the term takes to write. */
uint32_t rx_tidy_size(rx_tidier *tidier, const rx_term *term);
const rx_term *rx_tidy_cat(rx_tidier *tidier, const rx_term *a, const rx_term *b);
const rx_term *rx_tidy_or(rx_tidier *tidier, const rx_term *a, const rx_term *b);
const rx_term *rx_tidy_star(rx_tidier *tidier, const rx_term *body);
/* An equal term, made anew with the three above. */
const rx_term *rx_tidy(rx_tidier *tidier, const rx_term *term);

#endif
