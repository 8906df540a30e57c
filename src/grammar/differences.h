/* Runs two grammars side by side, breadth first, to find texts that only one of them has. Where
 * both are regular as they are written, the search comes to an end, and is exact. */
#ifndef RX_GRAMMAR_DIFFERENCES_H
#define RX_GRAMMAR_DIFFERENCES_H

#include "grammar/recognizer.h"

typedef struct {
    rx_witness_kind kind; /* lost if only the first has it */
    rx_characters text;
    /* The terminal under way where the other grammar fell behind; may be NULL. */
    const rx_expression *terminal;
} rx_grammar_difference;

typedef struct {
    RX_VECTOR(rx_grammar_difference) items; /* one of each kind for each terminal */
    bool is_complete;                       /* every pair of states was met */
    bool has_rival; /* a terminal ran beside a schema, under a lexer; so a symbol hides too much */
} rx_grammar_differences;

typedef RX_VECTOR(rx_characters) rx_starts;

/* Both have the same alphabet. The search also goes on from each of `starts`, which are texts that
 * lead near a likely difference. The result lives in the shared terms. */
rx_grammar_differences rx_find_differences(rx_recognizer *first, rx_recognizer *second,
                                           rx_starts starts);

#endif
