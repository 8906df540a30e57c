/* Compares what was just read with a lock, and carries the lock's decisions over. */
#ifndef RX_PROJECT_LOCK_DRIFT_H
#define RX_PROJECT_LOCK_DRIFT_H

#include "project/lock/lock.h"

typedef enum {
    RX_DRIFT_ADDED,
    RX_DRIFT_REMOVED,
    RX_DRIFT_EDITED,
    RX_DRIFT_EXAMPLES,
    RX_DRIFT_RENAMED,
    RX_DRIFT_VERDICT,
    RX_DRIFT_PIN,
    RX_DRIFT_TARGET,
    RX_DRIFT_MODEL,
    RX_DRIFT_SETTING,
    /* No changes, but listed with them. */
    RX_DRIFT_UNREVIEWED,
    RX_DRIFT_DROPPED,
} rx_drift_kind;

typedef struct {
    rx_drift_kind kind;
    const char *message;
    rx_text path;               /* empty if it concerns no one file */
    const rx_lock_entry *entry; /* may be NULL */
    rx_text target;
    rx_text before, after; /* NULL data if there is none */
    /* Of an edited pattern: "narrower", "wider", "different", "equivalent", "invalid" or
     * "unknown". Otherwise NULL. */
    const char *effect;
    rx_witnesses witnesses;
} rx_drift;

typedef RX_VECTOR(rx_drift) rx_drifts;

const char *rx_drift_kind_name(rx_drift_kind kind);

/* `fresh` is sorted, and `old` has only what was looked for again. Gives the differences of `fresh`
 * their decisions. With `explains`, also proves what each edit does to its pattern. */
rx_drifts rx_lock_reconcile(rx_arena *arena, const rx_lock *old, rx_lock *fresh, bool explains);

/* decisions.c */
/* Appends the unreviewed differences at or above `level`. */
void rx_lock_list_unreviewed(rx_arena *arena, const rx_lock *lock, rx_severity level,
                             rx_drifts *drifts);
/* The decisions of `old`, once reconciled, whose differences are gone. `before` is the decision. */
rx_drifts rx_lock_list_dropped(rx_arena *arena, const rx_lock *old);

#endif
