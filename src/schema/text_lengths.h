/* Looks for a text that meets a pattern and the lengths beside it, however large those are. */
#ifndef RX_SCHEMA_TEXT_LENGTHS_H
#define RX_SCHEMA_TEXT_LENGTHS_H

#include "regex/automata/search.h"

typedef struct {
    const rx_term *within, *without; /* closed */
    rx_width lengths;                /* in characters */
    rx_repertoire repertoire;
    uint32_t most_characters; /* a longer text need not be spelled */
} rx_text_question;

/* As rx_search, but a text that is found and not spelled has NULL data. */
rx_evidence rx_search_with_lengths(rx_pool *pool, const rx_text_question *question, uint64_t steps);

#endif
