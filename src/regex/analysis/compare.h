/* Says what an edit does to the texts that a pattern allows. */
#ifndef RX_REGEX_ANALYSIS_COMPARE_H
#define RX_REGEX_ANALYSIS_COMPARE_H

#include "regex/analysis/analyze.h"

typedef enum {
    RX_EDIT_INVALID, /* the dialect refuses one of the two */
    RX_EDIT_UNKNOWN,
    RX_EDIT_CHANGES, /* it both narrows and widens */
    RX_EDIT_WIDENS,  /* by any text at all */
    RX_EDIT_NARROWS,
    RX_EDIT_PRESERVES, /* as a fix does: a loss at the level of a note is only listed */
} rx_edit_effect;

typedef struct {
    rx_edit_effect effect;
    /* One of each kind that was found: `lost` is allowed by the old pattern alone, and `gained` by
     * the new one alone. JSON text outside the regex context. */
    rx_witnesses witnesses;
    /* With RX_EDIT_INVALID or RX_EDIT_UNKNOWN: why, and the place in one of the patterns. */
    const char *reason;
    bool blames_new;
    rx_span span;
} rx_comparison;

/* Both patterns are read by the dialect and in the context of `old`. The result lives in `arena`.
 */
rx_comparison rx_compare_patterns(rx_arena *arena, const rx_query *old, rx_text new_pattern);

/* "invalid", "unknown", "changes", "widens", "narrows" or "preserves". */
const char *rx_edit_effect_name(rx_edit_effect effect);

#endif
