/* Lists the ways in which two readings of one pattern differ, and undoes any choice of them. */
#ifndef RX_REGEX_ANALYSIS_CAUSES_H
#define RX_REGEX_ANALYSIS_CAUSES_H

#include "regex/automata/language.h"

/* Behaviours come first, from the widest to the narrowest. Each has its index as its number. */
typedef enum {
    RX_CAUSE_SEARCH,
    RX_CAUSE_JSON,
    RX_CAUSE_GROUPING,
    RX_CAUSE_ORDER,
    RX_CAUSE_STOPPING,
    RX_CAUSE_CUT,
    RX_CAUSE_QUOTE_LEAK,
    RX_CAUSE_IN_PLACE,
    RX_CAUSE_SPACES,
    RX_CAUSE_UTF16,
    RX_FIRST_CONSTRUCT_CAUSE,
    RX_MAX_CAUSES = 32, /* the last stands for all that are left */
} rx_cause;

/* One bit for each cause. */
typedef uint32_t rx_cause_set;

/* A stretch of the pattern that the two trees read differently; either side may be empty. Later
 * stretches of the same text belong to the same cause. */
typedef struct {
    rx_span span;
    rx_nodes source, target;
    size_t repeats; /* how many later stretches there are */
} rx_region;

typedef struct {
    rx_arena *arena;
    rx_text pattern;
    const rx_pattern_reading *source, *target;
    rx_cause_set present;
    rx_cause_set anchors; /* those that are only an anchor which the target passes over */
    rx_region regions[RX_MAX_CAUSES];
} rx_causes;

/* Borrows the pattern and both readings, of which the target's has no quotes of its own. */
void rx_causes_find(rx_causes *causes, rx_arena *arena, rx_text pattern,
                    const rx_pattern_reading *source, const rx_pattern_reading *target);
/* The target's reading, with the source's meaning for each cause in `undone`. */
rx_pattern_reading rx_causes_undo(rx_causes *causes, rx_cause_set undone);

static inline rx_cause_set rx_only_cause(unsigned cause) {
    return (rx_cause_set)1 << cause;
}

#endif
