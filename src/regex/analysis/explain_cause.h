/* Names a cause for the user: its rule, its place in the pattern, and what happens there. */
#ifndef RX_REGEX_ANALYSIS_EXPLAIN_CAUSE_H
#define RX_REGEX_ANALYSIS_EXPLAIN_CAUSE_H

#include "regex/analysis/causes.h"
#include "regex/analysis/difference.h"
#include "regex/analysis/model.h"

typedef struct {
    const rx_rule *rule;
    rx_span span;
    const char *reason; /* lives in the pool */
    bool drops_constraint;
} rx_explanation;

/* For a fault that has no narrower place than the whole pattern. */
rx_explanation rx_explain_pattern(rx_text pattern, rx_rule_id rule, const char *reason);
/* `model` is dropped. */
rx_explanation rx_explain_drop(rx_text pattern, const rx_model *model);
/* For a cause that `difference` was blamed on. */
rx_explanation rx_explain_behaviour(rx_pool *pool, const rx_causes *causes, rx_cause cause,
                                    const rx_difference *difference);
/* Whether it is the source that has the behaviour, as when one backend replaces another. */
bool rx_is_of_source(const rx_causes *causes, rx_cause cause, const rx_difference *difference);
/* For one of `nodes` that its engine misreads in a way that `witness` can show. The rule is NULL if
 * there is none. */
rx_explanation rx_explain_fault(rx_nodes nodes, rx_text witness);
rx_explanation rx_explain_region(rx_arena *arena, const rx_region *region, rx_text witness);
/* The source often knows better what the target refused: a look-ahead, not "(?". */
rx_explanation rx_explain_refusal(rx_explanation refusal, const rx_node *source);

/* explain_slowness.c */
/* The rule is NULL if `model` is of no such kind. So it is for the next two. */
rx_explanation rx_explain_slowness(rx_pool *pool, const rx_model *model);

/* tracked_counts.c */
/* Why the backend may run out of work allowed for one token, and give up. */
rx_explanation rx_explain_giving_up(rx_pool *pool, const rx_model *model);

/* explain_doubt.c */
/* Where a fault of the engine may let more through than its model does. */
rx_explanation rx_explain_doubt(rx_pool *pool, const rx_model *model);

#endif
