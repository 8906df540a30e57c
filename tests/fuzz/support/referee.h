/* Says whether a dialect allows a value, and holds its automaton to a second opinion. */
#ifndef RX_TESTS_FUZZ_REFEREE_H
#define RX_TESTS_FUZZ_REFEREE_H

#include "regex/analysis/analyze.h"
#include "regex/analysis/model.h"
#include "verify/engines/engine.h"

typedef struct {
    rx_query query;
    rx_pool pool; /* its own, so that it shares no state with what it judges */
    rx_model model;
    rx_regex *regex; /* NULL unless the dialect's library is linked and takes the pattern */
} fuzz_referee;

/* A referee must stay where it is until it is closed. */
void fuzz_referee_open(fuzz_referee *referee, rx_query query);
void fuzz_referee_close(fuzz_referee *referee);
/* RX_FOUND if the dialect allows `value` with tokens of one byte. Aborts if the naive matcher or
 * the linked library disagrees with the automaton. */
rx_presence fuzz_referee_allows(fuzz_referee *referee, rx_text value);

#endif
