/* Holds the source and each target to the owner's examples. */
#ifndef RX_ANALYSIS_CONTRACT_H
#define RX_ANALYSIS_CONTRACT_H

#include "analysis/analyze.h"
#include "document/example.h"

/* A copy of `results`, the analysis of `query`, with a finding for each example that is broken or
 * cannot be decided; what concerns the source is in every result. Verdicts stay as they are. The
 * copy lives in `arena`, and borrows from the results and the examples. */
const rx_result *rx_check_examples(rx_arena *arena, const rx_query *query, rx_examples examples,
                                   const rx_result *results, size_t count);

#endif
