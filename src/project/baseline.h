/* Suppresses the findings that the lock of the current file holds: in `check` all that it records,
 * and in `fix` those that have a decision. */
#ifndef RX_PROJECT_BASELINE_H
#define RX_PROJECT_BASELINE_H

#include "cli/run.h"

/* Each changes the outcome's own copy of the findings. Returns the highest level that is left. */
rx_severity rx_hold_pattern_findings(rx_run *run, rx_bench *bench, rx_arena *scratch,
                                     rx_outcome *outcome, rx_severity level);
rx_severity rx_hold_constraint_findings(rx_run *run, rx_bench *bench, rx_arena *scratch,
                                        rx_constraint_outcome *outcome);
/* `site` may be NULL. */
bool rx_holds_order(rx_run *run, const rx_lock_site *site, const rx_resolution *resolution,
                    rx_severity level);

#endif
