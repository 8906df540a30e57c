/* The set of texts that one reading of a pattern really allows. */
#ifndef RX_REGEX_AUTOMATA_LANGUAGE_H
#define RX_REGEX_AUTOMATA_LANGUAGE_H

#include "dialect/profile.h"
#include "regex/automata/search.h"

typedef struct {
    const rx_node *root;
    rx_semantics semantics;
    bool utf16;
    bool has_quotes; /* under raw JSON, the tree already holds the quotes around the pattern */
} rx_pattern_reading;

typedef struct {
    rx_bounded values;
    /* Also those that are only emitted with white space around their quotes. */
    rx_bounded padded_values;
    /* The JSON texts that are emitted. NULL terms if those are just the values, well spelled. */
    rx_bounded texts;
    /* The texts after which the end token is allowed because its name would complete a match. They
     * depend on the tokenizer, so they are kept apart. NULL if there are none. */
    const rx_term *cut_short;
    bool escapes_delete;
    /* If set, this node kept the language from being built, and the terms mean nothing. */
    const rx_node *opaque;
} rx_language;

/* The terms share sets with the tree, which must outlive the pool. */
rx_language rx_language_of(rx_pool *pool, const rx_pattern_reading *reading);

/* See rx_find_dead_end. */
rx_presence rx_reading_has_dead_end(rx_pool *pool, const rx_pattern_reading *reading);

/* size.c */
/* RX_FOUND if it has more than `limit` states. A leftmost-first engine also builds the states for a
 * search, and one for each byte of a character, so those count too. */
rx_presence rx_automaton_exceeds(rx_pool *pool, const rx_pattern_reading *reading, uint64_t limit);
/* About how many states the counted repeats of `node` come to, one after another. */
uint64_t rx_unrolled_size(const rx_node *node);

#endif
