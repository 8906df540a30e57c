/* Finds the fix for a pattern that has findings, whatever file it is to go into. */
#ifndef RX_CHECK_FIND_FIX_H
#define RX_CHECK_FIND_FIX_H

#include "check/check.h"

typedef struct {
    bool anchors;            /* as --anchor */
    bool may_drop_lengths;   /* the caller can take minLength and maxLength out of the schema */
    bool may_repeat_lengths; /* the pattern may imply them, although they stay */
    bool may_drop_flags;     /* the caller can take i and s off the RegExp */
    bool has_one_engine;     /* only the source validates a field whose lengths are folded in */
    bool prefers_exact;      /* as in rx_fix_request */
} rx_fix_options;

/* What to ask the cache. `outcome` needs only its entry, source and backends. */
rx_fix_request rx_fix_request_for(rx_checker *checker, rx_arena *arena, const rx_outcome *outcome,
                                  rx_fix_options options);
/* It is valid as long as the outcome is. */
rx_fix rx_fix_for(rx_checker *checker, rx_arena *arena, const rx_outcome *outcome,
                  rx_fix_options options);

#endif
