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

/* Closed terms, each of which holds at least as much as the one before. */
typedef struct rx_bounded {
    const rx_term *exact;  /* with a vocabulary of single bytes */
    const rx_term *likely; /* with one of words and pieces of words, and all white space */
    const rx_term *loose;  /* without priorities, which is easier to reason about */
} rx_bounded;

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
/* Whether the repeat is above the `max_safe_count` of `semantics`. */
bool rx_is_large_repeat(const rx_semantics *semantics, const rx_node *repeat);
/* See rx_find_dead_end. */
rx_outcome rx_reading_has_dead_end(rx_pool *pool, const rx_pattern_reading *reading);

#endif
