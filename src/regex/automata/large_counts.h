/* Large counts, without counting them out.
 *
 * A step only lowers counts and compares them, and lowers none by more than a *margin*. So it does
 * the same to all terms that differ only in the size of gaps wider than that, between one count and
 * the next higher. What is found out about one such term holds for all. */
#ifndef RX_REGEX_AUTOMATA_LARGE_COUNTS_H
#define RX_REGEX_AUTOMATA_LARGE_COUNTS_H

#include "regex/automata/term.h"

/* Up to here, it is faster to count. */
enum { RX_LARGEST_SMALL_COUNT = 64 };

static inline bool rx_has_large_count(const rx_term *term) {
    return term->largest_count > RX_LARGEST_SMALL_COUNT;
}

/* The margin for a text of `characters` in any state of `closed`. 0 if there is none. */
uint32_t rx_margin_of(rx_pool *pool, const rx_term *closed, uint32_t characters);

typedef struct {
    rx_text word;
    size_t rounds;
} rx_run;

/* Takes from `*text`, which is not empty, a word that it opens with many times over, or else a few
 * characters as a single round. */
rx_run rx_take_run(rx_text *text);
/* Exactly what may follow in `closed` after `word`, `rounds` times over. */
const rx_term *rx_step_rounds(rx_pool *pool, const rx_term *closed, rx_text word, size_t rounds);
/* As rx_step_text, but quick where the text repeats itself. */
const rx_term *rx_step_runs(rx_pool *pool, const rx_term *closed, rx_text text);
/* If the terms differ only in counts that have fallen, how many more such falls the first of them
 * to run out has left; otherwise 0. UINT32_MAX if the terms are the same. */
uint32_t rx_rounds_left(rx_pool *pool, const rx_term *before, const rx_term *after);

/* Stands for each pair of terms that is like it but for the size of its wide gaps. */
typedef struct {
    const rx_term *within, *without;
    bool has_run_out; /* a gap that was wide before the step is not any more */
} rx_general_pair;

typedef RX_VECTOR(rx_general_pair) rx_general_pairs;

/* Adds pairs that, between them, stand for the given one. That is either a real pair, or with
 * `is_step`, one step on from a general pair, and then for all that this stands for. There are only
 * finitely many general pairs, however large the counts. False if there would be too many. */
bool rx_generalize(rx_arena *arena, rx_pool *pool, rx_general_pair pair, uint32_t margin,
                   bool is_step, rx_general_pairs *pairs);

#endif
