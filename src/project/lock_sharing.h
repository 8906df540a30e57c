/* A keyword that is written once can be part of several models, in several files. Each has an entry
 * of its own in a lock, and one decision serves them all. */
#ifndef RX_PROJECT_LOCK_SHARING_H
#define RX_PROJECT_LOCK_SHARING_H

#include "project/locks.h"

/* `fresh` has been matched with the lock of `site`. Each pattern without a true twin gets as its
 * `donor` what the lock records of that written pattern for another model, if anything. */
void rx_find_donors(const rx_lock_site *site, const rx_lock_entries *fresh);
/* Gives the undecided differences of `fresh`, which has been reconciled with the lock of `site`,
 * the decisions that they have in other models. */
void rx_share_decisions(const rx_lock_site *site, rx_lock *fresh);

#endif
