/* Says why two languages differ. A cause is blamed only if a witness vanishes without it. */
#ifndef RX_REGEX_ANALYSIS_BLAME_H
#define RX_REGEX_ANALYSIS_BLAME_H

#include "regex/analysis/explain_cause.h"
#include "regex/analysis/model.h"

typedef struct {
    rx_explanation why;
    rx_difference difference;
    bool of_source;   /* the reason tells what the source does, not the target */
    const char *help; /* in place of the rule's, if that does not fit */
} rx_attribution;

typedef RX_VECTOR(rx_attribution) rx_attributions;

/* One or more for each of `differences` that was found, and then some for the causes
 * that those witnesses do not show. Every witness holds between the models themselves. They
 * live in the pool. */
rx_attributions rx_blame(rx_pool *pool, rx_text pattern, const rx_model *source,
                         const rx_model *target,
                         const rx_difference differences[RX_WITNESS_KIND_COUNT]);

#endif
