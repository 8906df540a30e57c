/* Turns the inputs of a replay into constraints, predictions and trials. */
#ifndef RX_VERIFY_REPLAY_PLAN_H
#define RX_VERIFY_REPLAY_PLAN_H

#include "project/files.h"
#include "verify/replay/recognise.h"

/* Set the first three. */
typedef struct {
    rx_record *record;
    const rx_live_server *server;
    rx_dialects served; /* what is predicted for where nobody names a target; may be empty */
    size_t legacy_count, unpredicted_count;
    rx_text_map tried_alone; /* the patterns of schemas that cannot be sent whole */
} rx_replay_plan;

/* Adds a subject for each constraint, in the project's arena. */
void rx_plan_trials(rx_replay_plan *plan, const rx_project_file *file);
/* Logs what the user should know of the plan. */
void rx_log_plan(const rx_replay_plan *plan, rx_log *log);

#endif
