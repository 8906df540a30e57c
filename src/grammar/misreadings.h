/* Compares two readings of one grammar rule by rule. */
#ifndef RX_GRAMMAR_MISREADINGS_H
#define RX_GRAMMAR_MISREADINGS_H

#include "grammar/shared_terms.h"

/* Two expressions that stand in the same place, and are not known to have the same texts. */
typedef struct {
    const rx_expression *meant, *read; /* for ignored text, one may be NULL */
    uint32_t rule;                     /* of the meant grammar; RX_NO_RULE for ignored text */
} rx_misreading;

typedef RX_VECTOR(rx_misreading) rx_misreadings;

/* If there is none, the two have the same texts, but for a lexer and for where text is ignored.
 * The result lives in the shared terms. */
rx_misreadings rx_find_misreadings(rx_shared_terms *shared, const rx_grammar *meant,
                                   const rx_grammar *read);
/* The expression with a `fault` in what was read, or else the best that there is to point at. */
const rx_expression *rx_misreading_cause(const rx_misreading *misreading);

#endif
