/* Decides which fixes a file can take. One string may be the pattern of several entries, so the
 * whole file is looked through as soon as one of its entries needs a fix. */
#ifndef RX_PROJECT_FIX_PLAN_H
#define RX_PROJECT_FIX_PLAN_H

#include "project/edit/edit.h"
#include "project/file_check.h"

typedef struct rx_fix_plan rx_fix_plan;

/* With `is_whole`, every entry is planned, as rx_planned_edits needs; otherwise only those that
 * bear on one another. It lives in the file's arena. Earlier outcomes are no longer valid. */
rx_fix_plan *rx_make_fix_plan(rx_project_file *file, bool is_whole);
/* Whether a model imports the pattern from a file in which this run fixes it. `entry` may be NULL.
 */
bool rx_is_fixed_elsewhere(const rx_fix_plan *plan, const rx_entry *entry, bool narrows);
/* For an outcome of `check` that needs one. It is valid as long as that is. */
rx_remedy *rx_remedy_for(rx_fix_plan *plan, rx_file_check *check, rx_arena *scratch,
                         const rx_outcome *outcome);

/* Every usable fix; unless `narrows`, without those that need --narrow. They borrow from `plan`. */
rx_edits rx_planned_edits(rx_arena *arena, const rx_fix_plan *plan, bool narrows);
/* Whether the file, read back after those edits, has just the patterns that they were to leave. */
bool rx_has_planned_patterns(const rx_fix_plan *plan, bool narrows, const rx_input *edited);

#endif
