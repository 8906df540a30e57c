/* Says what becomes of one grammar or structural tag on one backend. Its regexes and schemas count
 * here only by whether they compile, as each is checked as a constraint of its own. */
#ifndef RX_GRAMMAR_ANALYZE_H
#define RX_GRAMMAR_ANALYZE_H

#include "grammar/grammar.h"

typedef struct {
    const rx_value *value; /* a string, or the map of a structural tag */
    /* If it is a backend that takes the grammar, a fault that it shares is only a note. May be
     * NULL. */
    const rx_dialect *source;
    const rx_value *accept, *reject; /* the owner's lists of examples; each may be NULL */
} rx_grammar_query;

typedef struct {
    bool is_accepted;
    const char *refusal;      /* if not, a clause that says why */
    bool is_refused_for_part; /* a regex or a schema, which has the finding itself */
    bool compiles_unused;     /* so it may be refused for one in a rule that nothing uses */
    rx_verdict verdict;
    rx_grammar_findings findings;
} rx_grammar_analysis;

/* The result lives in `arena`, and borrows from the query. */
rx_grammar_analysis rx_analyze_grammar(rx_arena *arena, const rx_grammar_query *query,
                                       const rx_dialect *target);

#endif
