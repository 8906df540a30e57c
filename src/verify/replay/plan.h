/* Reads the inputs of a replay into constraints, predictions and trials. */
#ifndef RX_VERIFY_REPLAY_PLAN_H
#define RX_VERIFY_REPLAY_PLAN_H

#include "cli/run.h"
#include "verify/replay/record.h"

/* Adds a subject for each constraint, in the run's arena. `served`, which may be empty, is what is
 * predicted for where nobody names a target. */
void rx_plan_trials(rx_run *run, rx_dialects served, rx_record *record);

#endif
