/* An automaton for the texts of a plain term that also meet a condition, and the way from it back
 * to a plain term. It only unfolds the term for as long as the condition can still fail. From there
 * on the term stays as it was written, with its counts and loops. */
#ifndef RX_REGEX_REWRITE_MACHINE_H
#define RX_REGEX_REWRITE_MACHINE_H

#include "regex/automata/term.h"

/* tidy.c */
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

typedef struct {
    size_t from, to;
    rx_set characters;
} rx_machine_edge;

typedef struct {
    const rx_term *condition, *plain;
    rx_text sample;  /* one of its texts */
    bool is_settled; /* all of `plain` meets the condition, so it has no edges */
} rx_machine_state;

/* The first state is the start. No two states have the same texts, and each has some. */
typedef struct {
    RX_VECTOR(rx_machine_state) states;
    RX_VECTOR(rx_machine_edge) edges; /* in order of `from`; each has one class of characters */
} rx_machine;

/* The characters that the closed terms tell apart, in classes; they live in the pool. */
rx_sets rx_classes_of(rx_pool *pool, const rx_term *a, const rx_term *b);

/* With `splits`, each way through `plain` gets states of its own. False once there are more than
 * RX_MAX_FIX_STATES, or the pool's work has passed `stop`. */
bool rx_machine_build(rx_pool *pool, const rx_term *condition, const rx_term *plain, bool splits,
                      uint64_t stop, rx_machine *machine);
/* Whether some text leads round one loop in two ways, so that a backtracking matcher could take
 * exponential time. Also true once the pool's work has passed `stop`. */
bool rx_machine_is_ambiguous(rx_pool *pool, const rx_machine *machine, uint64_t stop);
/* The shortest term that was found; NULL if none is under `size`. */
const rx_term *rx_machine_to_term(rx_tidier *tidier, const rx_machine *machine, uint32_t size,
                                  uint64_t stop);

#endif
