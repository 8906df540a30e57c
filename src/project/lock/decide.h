/* Records one decision for all the differences of some rules. It needs nothing but the lock. */
#ifndef RX_PROJECT_LOCK_DECIDE_H
#define RX_PROJECT_LOCK_DECIDE_H

#include "dialect/registry.h"
#include "project/lock/lock.h"

typedef struct {
    const char *rules;   /* a comma list of RULE or RULE:KEYWORD */
    const char *targets; /* a comma list; NULL for all */
    rx_texts paths;      /* as the lock has them; none for all */
    rx_decision decision;
    bool overwrites;
} rx_decide_request;

/* Of the differences that match. */
typedef struct {
    size_t recorded, unchanged; /* the second had this very decision */
    size_t left_decided, left_with_other_rules;
    rx_texts other_rules;
} rx_decide_counts;

/* Sets `*decided` to a copy of `lock` with the decisions. Returns NULL, or what is wrong, which it
 * is too if nothing matches. Everything lives in `arena`. */
const char *rx_lock_decide(rx_arena *arena, const rx_registry *registry, const rx_lock *lock,
                           const rx_decide_request *request, rx_lock *decided,
                           rx_decide_counts *counts);

/* Such as "48 ignored-keyword, 2 dot", the commonest first; "" if all are reviewed. A difference
 * counts for each of its rules. */
const char *rx_lock_unreviewed_by_rule(rx_arena *arena, const rx_lock *lock);

#endif
