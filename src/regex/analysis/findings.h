/* Words the findings of a result. Their strings are copied into `arena`. */
#ifndef RX_REGEX_ANALYSIS_FINDINGS_H
#define RX_REGEX_ANALYSIS_FINDINGS_H

#include "regex/analysis/blame.h"

/* Adds a finding without witnesses. `effect` follows the target's name in the message. */
rx_finding *rx_add_finding(rx_arena *arena, rx_analysis *result, rx_explanation why,
                           rx_severity severity, const char *effect);

/* The two sides that attributions are about. */
typedef struct {
    rx_text pattern;
    bool in_json;
    const rx_language *target;
    const char *old_backend;   /* the source's title if it is a backend, or else NULL */
    const rx_language *intent; /* then, if it is known, what the pattern's author meant */
} rx_sides;

/* Adds one finding for each cause among the attributions. */
void rx_add_attributions(rx_arena *arena, rx_pool *pool, rx_analysis *result, const rx_sides *sides,
                         rx_attributions attributions);
/* Puts the most severe first, and sets the result's severity. */
void rx_rank_findings(rx_analysis *result);

#endif
