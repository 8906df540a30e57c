/* Encloses a language that no automaton can express between two that one can. */
#ifndef RX_REGEX_ANALYSIS_BOUNDS_H
#define RX_REGEX_ANALYSIS_BOUNDS_H

#include "regex/analysis/difference.h"
#include "regex/analysis/model.h"

/* As rx_find_difference, where a language is opaque. The outcome is undecided unless
 * it is the same whatever the opaque parts match. */
rx_difference rx_find_bounded_difference(rx_pool *pool, const rx_model *source,
                                         const rx_model *target, rx_witness_kind kind);

#endif
