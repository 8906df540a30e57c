/* Gathers the outcomes of a run into a new version of its home lock. */
#ifndef RX_PROJECT_LOCK_BUILDER_H
#define RX_PROJECT_LOCK_BUILDER_H

#include "check/outcome.h"
#include "check/resolution.h"
#include "project/files.h"
#include "project/lock/drift.h"

/* What was read, set against a lock. */
typedef struct rx_review {
    const char *name, *directory; /* of the lock; the second is absolute */
    const rx_lock *recorded;
    const rx_lock *fresh; /* what was read, with the decisions that still hold */
    rx_drifts drifts;
    rx_drifts dropped; /* the decisions that a new lock would not have */
} rx_review;

/* Set `project`, which has a home lock; the rest starts zeroed, and lives in its arena. */
typedef struct {
    rx_project *project;
    rx_texts paths; /* that are read, from the directory of the lock */
    bool is_whole;  /* whatever is not found again is gone */

    /* Private. */
    rx_lock fresh;
    rx_lock_findings findings;
    rx_text_map files;
    rx_lock_file *current;
    size_t current_number;
} rx_lock_builder;

/* Whether every constraint of the file is small enough to be recorded; logs those that are not. */
bool rx_lock_builder_file_fits(rx_lock_builder *builder, const rx_project_file *file);
/* Does nothing unless the file belongs to the home lock. */
void rx_lock_builder_add(rx_lock_builder *builder, const rx_project_file *file,
                         const rx_outcome *outcome);
/* Call once for each file, so that the lock keeps what it has of the models that reach no LLM. */
void rx_lock_builder_add_left_out(rx_lock_builder *builder, const rx_project_file *file);

/* Takes `paths` from the project's operands. */
void rx_lock_builder_take_paths(rx_lock_builder *builder);
/* Whether the run would have met this path of the lock. */
bool rx_lock_builder_looked_for(const rx_lock_builder *builder, rx_text path);
/* `scope` is that of the lock. */
rx_review rx_lock_builder_review(rx_lock_builder *builder, const rx_scope *scope,
                                 rx_resolutions resolutions);
/* The whole lock: what `review` has read, and what the home lock has of other files. */
rx_lock rx_lock_builder_merge(rx_lock_builder *builder, const rx_review *review);

#endif
