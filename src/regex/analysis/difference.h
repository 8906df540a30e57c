/* Finds the most serious text of one kind on which two languages differ. */
#ifndef RX_REGEX_ANALYSIS_DIFFERENCE_H
#define RX_REGEX_ANALYSIS_DIFFERENCE_H

#include "regex/analysis/model.h"
#include "regex/automata/language.h"
#include "result/finding.h"

typedef struct {
    rx_witness_kind kind;
    rx_presence outcome;
    rx_severity severity;
    rx_text text; /* a value; for broken JSON, the emitted text. It lives in the pool. */
} rx_difference;

/* Each of the searches that this takes may spend `steps`. */
rx_difference rx_find_difference(rx_pool *pool, const rx_language *source,
                                 const rx_language *target, rx_witness_kind kind, uint64_t steps);
/* Whether `target` is proved to do what the difference says: to emit its text, or not to. */
bool rx_target_shows(rx_pool *pool, const rx_language *target, const rx_difference *difference);
/* The difference as users see it, in `arena`. With `in_json`, a value is spelled as `target`
 * emits it. */
rx_witness rx_witness_of(rx_arena *arena, rx_pool *pool, const rx_language *target,
                         const rx_difference *difference, bool in_json);

/* bounds.c */
/* As rx_find_difference, where a language is opaque. The outcome is undecided unless
 * it is the same whatever the opaque parts match. */
rx_difference rx_find_bounded_difference(rx_pool *pool, const rx_model *source,
                                         const rx_model *target, rx_witness_kind kind);

#endif
