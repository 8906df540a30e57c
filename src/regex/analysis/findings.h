/* Words the findings of a result. Their strings are copied into `arena`. */
#ifndef RX_REGEX_ANALYSIS_FINDINGS_H
#define RX_REGEX_ANALYSIS_FINDINGS_H

#include "regex/analysis/blame.h"

/* Adds a finding without witnesses. `effect` follows the target's name in the message. */
rx_finding *rx_add_finding(rx_arena *arena, rx_analysis *result, rx_culprit culprit,
                           rx_severity severity, const char *effect);

/* The two sides that charges are about. */
typedef struct {
    rx_text pattern;
    bool in_json;
    const rx_language *target;
    const char *old_backend;   /* the source's title if it is a backend, or else NULL */
    const rx_language *intent; /* then, if it is known, what the pattern's author meant */
} rx_parties;

/* Adds one finding for each culprit among the charges. */
void rx_add_charges(rx_arena *arena, rx_pool *pool, rx_analysis *result, const rx_parties *parties,
                    rx_charges charges);
/* Puts the most severe first, and sets the result's severity. */
void rx_rank_findings(rx_analysis *result);

#endif
