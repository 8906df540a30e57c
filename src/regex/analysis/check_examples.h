/* Holds the source and each target to the owner's examples. */
#ifndef RX_REGEX_ANALYSIS_CHECK_EXAMPLES_H
#define RX_REGEX_ANALYSIS_CHECK_EXAMPLES_H

#include "document/example.h"
#include "regex/analysis/analyze.h"

/* A copy of `results`, the analysis of `query`, with a finding for each example that is broken or
 * cannot be decided; what concerns the source is in every result. Verdicts stay as they are. The
 * copy lives in `arena`, and borrows from the results and the examples. */
const rx_analysis *rx_check_examples(rx_arena *arena, const rx_query *query, rx_examples examples,
                                     const rx_analysis *results, size_t count);

#endif
