/* Keeps a failed export from taking the entries of its file out of the lock. */
#ifndef RX_PROJECT_LOCK_GUARD_H
#define RX_PROJECT_LOCK_GUARD_H

#include "project/lock_builder.h"

/* Logs an error for each locked file that is still there but has lost all its constraints, unless
 * it shows that this is meant. `fresh` is sorted. Returns whether there was none. */
bool rx_lock_guard_passes(const rx_lock_builder *builder, const rx_lock *fresh);

#endif
