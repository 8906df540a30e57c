/* Gathers the outcomes of a run into a new version of its home lock. */
#ifndef RX_PROJECT_LOCK_BUILDER_H
#define RX_PROJECT_LOCK_BUILDER_H

#include "cli/run.h"
#include "report/review.h"

/* Zeroed, it is ready. It lives in the run's arena. */
typedef struct {
    rx_texts paths; /* that are read, from the directory of the lock */
    bool is_whole;  /* whatever is not found again is gone */

    /* Private. */
    rx_lock fresh;
    rx_text_map files;
    rx_lock_file *current;
} rx_recorder;

/* Whether the constraint is small enough to be recorded; if not, reports that. */
bool rx_recorder_has_room(rx_run *run, const rx_constraint *constraint);
/* These do nothing unless the current file belongs to the home lock. */
void rx_record_pattern(rx_recorder *recorder, rx_run *run, const rx_outcome *outcome);
void rx_record_constraint(rx_recorder *recorder, rx_run *run, const rx_constraint_outcome *outcome);
void rx_recorder_end_input(rx_recorder *recorder);

/* Takes `paths` from the run's operands. */
void rx_recorder_take_paths(rx_recorder *recorder, rx_run *run);
/* Whether the run would have met this path of the lock. */
bool rx_recorder_looked_for(const rx_recorder *recorder, rx_text path);
/* Call once the report has its resolutions. `scope` is that of the lock. */
rx_review rx_recorder_review(rx_recorder *recorder, rx_run *run, const rx_scope *scope);
/* The whole lock: what `review` has read, and what the home lock has of other files. */
rx_lock rx_recorder_merge(rx_recorder *recorder, rx_run *run, const rx_review *review);

#endif
