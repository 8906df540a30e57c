/* Puts what was read and judged into the terms of a lock. Everything is copied into `arena`. */
#ifndef RX_PROJECT_LOCK_ENTRY_H
#define RX_PROJECT_LOCK_ENTRY_H

#include "check/check.h"
#include "check/resolution.h"
#include "project/lock/lock.h"

/* Entries without results. The content has NULL data if it is too large to lock. */
rx_lock_entry *rx_locked_pattern(rx_arena *arena, const rx_entry *entry, const rx_dialect *source);
rx_lock_entry *rx_locked_constraint(rx_arena *arena, const rx_constraint *constraint);
/* One of those two, for an item that has not been routed. */
rx_lock_entry *rx_locked_item(rx_arena *arena, const rx_check_options *options, rx_item item);
/* Those of the models that reach no LLM. */
rx_lock_entries rx_locked_left_out(rx_arena *arena, const rx_check_options *options,
                                   const rx_input *input);
/* With its one result. NULL unless the order of the requests matters. */
rx_lock_entry *rx_locked_order(rx_arena *arena, const rx_resolution *resolution, rx_severity level);

/* Gives it a result for every target, then one for every finding about a keyword other than
 * a routine loss. They live with `findings`. */
void rx_lock_add_results(rx_lock_findings *findings, rx_lock_entry *locked,
                         const rx_outcome *outcome);

/* How a finding appears among the rules of a result. */
rx_text rx_locked_rule(rx_arena *arena, const rx_finding *finding);

#endif
