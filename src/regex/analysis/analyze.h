/* Proves what becomes of one pattern on each target. */
#ifndef RX_REGEX_ANALYSIS_ANALYZE_H
#define RX_REGEX_ANALYSIS_ANALYZE_H

#include "dialect/context.h"
#include "document/example.h"
#include "result/finding.h"

typedef struct {
    rx_text pattern; /* UTF-8, in which lone surrogates may be encoded */
    rx_context context;
    const rx_dialect *source;
} rx_query;

/* One result per target, in their order, in `arena`. They borrow nothing from the query. If the
 * pattern is invalid, every result says so with the same finding. If it is a backend that refuses
 * it, the verdict is the same, but the findings compare the target with the default source of the
 * context. Uses no shared mutable state. */
rx_analysis *rx_analyze(rx_arena *arena, const rx_query *query, const rx_dialect *const *targets,
                        size_t target_count);

/* check_examples.c */
/* A copy of `results`, the analysis of `query`, with a finding for each example that is broken or
 * cannot be decided; what concerns the source is in every result. Verdicts stay as they are. The
 * copy lives in `arena`, and borrows from the results and the examples. */
const rx_analysis *rx_check_examples(rx_arena *arena, const rx_query *query, rx_examples examples,
                                     const rx_analysis *results, size_t count);

#endif
