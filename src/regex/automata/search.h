/* Looks for a text that one closed term holds and another does not. */
#ifndef RX_REGEX_AUTOMATA_SEARCH_H
#define RX_REGEX_AUTOMATA_SEARCH_H

#include "regex/automata/repertoire.h"
#include "regex/automata/term.h"

/* A spent budget is RX_UNDECIDED, and never RX_ABSENT. */
typedef enum { RX_UNDECIDED, RX_ABSENT, RX_FOUND } rx_presence;

/* No shortcut pays for a text up to this length. */
enum { RX_SHORT_TEXT_BYTES = 64 };

typedef struct {
    rx_presence outcome;
    rx_text text; /* lives in the pool */
} rx_evidence;

/* Closed terms, each of which holds at least as much as the one before. */
typedef struct rx_bounded {
    const rx_term *exact;  /* with a vocabulary of single bytes */
    const rx_term *likely; /* with one of words and pieces of words, and all white space */
    const rx_term *loose;  /* without priorities, which is easier to reason about */
} rx_bounded;

/* Joins each of the three terms with `other`, by rx_term_or or rx_term_and. */
static inline rx_bounded rx_bounded_with(rx_pool *pool, rx_bounded terms,
                                         const rx_term *(*join)(rx_pool *, const rx_term *,
                                                                const rx_term *),
                                         const rx_term *other) {
    return (rx_bounded){join(pool, terms.exact, other), join(pool, terms.likely, other),
                        join(pool, terms.loose, other)};
}

/* The text is a shortest one, of readable characters, unless that takes more than
 * the pool's `shortest_steps`, or has to use up a large count. */
rx_evidence rx_search(rx_pool *pool, const rx_term *within, const rx_term *without,
                      rx_repertoire repertoire, uint64_t steps);
/* RX_FOUND if `closed` holds `text`. */
rx_presence rx_holds(rx_pool *pool, const rx_term *closed, rx_text text);
/* RX_FOUND if `within` holds a text that `without` does not. */
rx_presence rx_holds_more(rx_pool *pool, const rx_term *within, const rx_term *without,
                          uint64_t steps);
/* RX_FOUND if `closed` holds any text. */
rx_presence rx_holds_any(rx_pool *pool, const rx_term *closed);
/* Whether the closed leftmost-first matcher can get to a state that is no match and in which no
 * byte may follow. */
rx_presence rx_find_dead_end(rx_pool *pool, const rx_term *matcher);

#endif
