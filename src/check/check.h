/* All the findings on one constraint or entry, at the levels that comments and the configuration
 * ask for. */
#ifndef RX_CHECK_CHECK_H
#define RX_CHECK_CHECK_H

#include "cli/run.h"

/* Completes `outcome`, whose results are valid until the next call. Returns their highest level. */
rx_severity rx_judge(rx_run *run, rx_bench *bench, rx_arena *scratch, rx_outcome *outcome);
/* Starts the outcome afresh, for when other entries have been judged since. */
void rx_judge_again(rx_run *run, rx_arena *scratch, rx_outcome *outcome);
/* Leaves out what belongs with one of its entries. */
rx_constraint_outcome rx_judge_constraint(rx_run *run, rx_bench *bench, rx_arena *scratch,
                                          const rx_constraint *constraint);
/* Only finds the backends and the source, for commands that test a pattern alone. The backends
 * become the outcome's targets. */
void rx_resolve_targets(rx_run *run, rx_outcome *outcome);
/* Takes the constraint to the bench's targets, and judges nothing. */
rx_routed *rx_route_on(rx_run *run, rx_bench *bench, const rx_constraint *constraint);

#endif
