/* Chooses the documents for the trial of a schema. */
#ifndef RX_VERIFY_PROBE_CASES_H
#define RX_VERIFY_PROBE_CASES_H

#include "schema/keyword_support.h"
#include "verify/probe/trial.h"

/* Sets the `cases`, `left_out` and `validator` of a trial that has its `schema`, which `query`
 * holds as a value. `supports` has one for each target. */
void rx_choose_cases(rx_arena *arena, rx_schema_trial *trial, const rx_trial_setup *setup,
                     const rx_constraint *constraint, const rx_schema_query *query,
                     const rx_keyword_support *supports);

#endif
