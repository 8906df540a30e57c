/* Chooses what a lock is made from, and saves it. */
#ifndef RX_PROJECT_LOCK_UPDATE_H
#define RX_PROJECT_LOCK_UPDATE_H

#include "project/lock/decide.h"
#include "project/lock_builder.h"

/* Sets the project's operands and the builder's paths. Without operands, these are the paths of the
 * lock, of which some may have been deleted. Returns whether anything is left to read. */
bool rx_choose_locked_paths(rx_lock_builder *builder);
/* Writes `lock` to `site`, unless that says the same already. Adds the comments that have lost
 * their place to `dropped`. Returns NULL, or what went wrong. */
const char *rx_save_lock(rx_arena *arena, const rx_lock_site *site, const rx_lock *lock,
                         rx_drifts *dropped, bool *is_written);
/* Decides in the home lock, under the project's operands, and saves it as `*decided`. Returns NULL,
 * or what went wrong. */
const char *rx_save_decisions(rx_project *project, rx_decide_request request, rx_lock *decided,
                              rx_decide_counts *counts);

#endif
