/* Turns the inputs into the constraints and trials of a replay. */
#ifndef RX_CLI_REPLAY_PLAN_H
#define RX_CLI_REPLAY_PLAN_H

#include "cli/run.h"
#include "replay/record.h"

/* Reads the inputs of `run` and adds their constraints to `record`, in the run's arena. With
 * `predicts`, each gets a prediction for each target, and a trial for each witness. */
void rx_plan_trials(rx_run *run, bool predicts, rx_record *record);

#endif
