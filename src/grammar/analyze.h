/* Says what becomes of one grammar or structural tag on one backend. Its regexes and schemas count
 * here only by whether they compile, as each is checked as a constraint of its own. */
#ifndef RX_GRAMMAR_ANALYZE_H
#define RX_GRAMMAR_ANALYZE_H

#include "grammar/query.h"

/* The result lives in `arena`, and borrows from the query. */
rx_grammar_analysis rx_analyze_grammar(rx_arena *arena, const rx_grammar_query *query,
                                       const rx_dialect *target);

#endif
