/* A question about one grammar or structural tag, and its answer for one backend. */
#ifndef RX_GRAMMAR_QUERY_H
#define RX_GRAMMAR_QUERY_H

#include "grammar/grammar.h"

/* Keeps what the author meant for the questions about one value. Set the first. */
typedef struct {
    rx_arena *arena;
    bool is_read;
    rx_grammar_reading reading;
} rx_meant_grammar;

typedef struct {
    const rx_value *value; /* a string, or the map of a structural tag */
    /* If it is a backend that takes the grammar, a fault that it shares is only a note. May be
     * NULL. */
    const rx_dialect *source;
    const rx_value *accept, *reject; /* the owner's lists of examples; each may be NULL */
    rx_meant_grammar *meant;         /* may be NULL */
} rx_grammar_query;

typedef struct {
    bool is_accepted;
    const char *refusal;      /* if not, a clause that says why */
    bool is_refused_for_part; /* a regex or a schema, which has the finding itself */
    bool compiles_unused;     /* so it may be refused for one in a rule that nothing uses */
    rx_verdict verdict;
    rx_grammar_findings findings;
} rx_grammar_analysis;

#endif
