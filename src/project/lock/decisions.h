/* Lists the decisions that a lock still needs, and those that it no longer does. */
#ifndef RX_PROJECT_LOCK_DECISIONS_H
#define RX_PROJECT_LOCK_DECISIONS_H

#include "project/lock/drift.h"

/* Appends the unreviewed differences at or above `level`. */
void rx_lock_list_unreviewed(rx_arena *arena, const rx_lock *lock, rx_severity level,
                             rx_drifts *drifts);
/* The decisions of `old`, once reconciled, whose differences are gone. `before` is the decision. */
rx_drifts rx_lock_list_dropped(rx_arena *arena, const rx_lock *old);

#endif
