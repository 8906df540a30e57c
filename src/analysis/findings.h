/* Words the findings of a result. Their strings are copied into `arena`. */
#ifndef RX_ANALYSIS_FINDINGS_H
#define RX_ANALYSIS_FINDINGS_H

#include "analysis/blame.h"

/* Adds a finding without witnesses. `effect` follows the target's name in the message. */
rx_finding *rx_add_finding(rx_arena *arena, rx_result *result, rx_culprit culprit,
                           rx_severity severity, const char *effect);
/* Adds one finding for each culprit among the charges. */
void rx_add_charges(rx_arena *arena, rx_pool *pool, rx_result *result, rx_text pattern,
                    const rx_language *target, rx_charges charges, bool in_json);
/* Puts the most severe first, and sets the result's severity. */
void rx_rank_findings(rx_result *result);

#endif
