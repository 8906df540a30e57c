/* One run of a search over pairs: a thread of the first term, and the whole state of the second.
 * search.c chooses among the ways to run it. */
#ifndef RX_REGEX_AUTOMATA_PAIRS_H
#define RX_REGEX_AUTOMATA_PAIRS_H

#include "regex/automata/alphabet.h"
#include "regex/automata/covers.h"
#include "regex/automata/move.h"

/* What leads from one pair to the next. */
typedef struct {
    uint32_t character;
    uint32_t rounds; /* if not 0, the last `character` characters come so many more times instead */
} rx_edge;

typedef struct rx_pair {
    const rx_term *within, *without;
    const struct rx_pair *parent;
    rx_edge edge;
    uint32_t length;
    bool has_run_out; /* see rx_general_pair */
    uint32_t tried;   /* how many representatives */
    rx_mask covered;  /* the characters that lead where a tried one did */
} rx_pair;

typedef enum { RX_NO_JUMPS, RX_PRINTABLE_JUMPS, RX_ALL_JUMPS } rx_jumps;

typedef struct {
    uint32_t margin; /* if not 0, the pairs are general, and one that is found proves nothing */
    rx_jumps jumps;  /* over the cycles that only lower counts */
} rx_pair_rules;

typedef struct {
    const rx_pair *found; /* only its first term accepts */

    /* Private. */
    rx_pool *pool;
    rx_pair_rules rules;
    const rx_term *within, *without;
    rx_arena arena;
    rx_alphabet alphabet; /* beyond printable ASCII, once it is needed */
    rx_cover_proofs proofs;
    rx_table seen;
    rx_table first_within; /* by the other term of the pair */
    RX_VECTOR(rx_pair *) open;
    size_t first_open;
    bool has_given_up;
} rx_pairs;

/* The terms are closed. */
void rx_pairs_open(rx_pairs *s, rx_pool *pool, const rx_term *within, const rx_term *without,
                   rx_repertoire repertoire, rx_pair_rules rules);
void rx_pairs_close(rx_pairs *s);

static inline bool rx_pairs_can_go_on(const rx_pairs *s) {
    return s->first_open < s->open.count && !s->found && !s->has_given_up && !s->pool->spent;
}

/* Whether all pairs have been visited, and none was found. */
static inline bool rx_pairs_are_exhausted(const rx_pairs *s) {
    return s->first_open == s->open.count && !s->found && !s->has_given_up && !s->pool->spent;
}

/* Goes on until the pool's work passes `until`. */
void rx_explore_breadth_first(rx_pairs *s, uint64_t until);
/* Goes on for as long as the pool allows. */
void rx_explore_depth_first(rx_pairs *s);
/* The text that led to the pair that was found. It lives in the pool. */
rx_text rx_pairs_text(rx_pairs *s);

#endif
