/* Decides which fixes a file can take. One string may be the pattern of several entries, so the
 * whole file is looked through as soon as one of its entries needs a fix. */
#ifndef RX_PROJECT_FIX_PLAN_H
#define RX_PROJECT_FIX_PLAN_H

#include "project/edit/edit.h"
#include "project/file_check.h"

typedef struct rx_fix_plan rx_fix_plan;

/* With `is_whole`, every entry is planned, as rx_plan_change needs; otherwise only those that bear
 * on one another. It lives in the file's arena. Earlier outcomes are no longer valid. */
rx_fix_plan *rx_make_fix_plan(rx_project_file *file, bool is_whole);
/* Whether a model imports the pattern from a file in which this run fixes it. `entry` may be NULL.
 */
bool rx_is_fixed_elsewhere(const rx_fix_plan *plan, const rx_entry *entry, bool narrows);
/* For an outcome of `check` that needs one. It is valid as long as that is. */
rx_remedy *rx_remedy_for(rx_fix_plan *plan, rx_file_check *check, rx_arena *scratch,
                         const rx_outcome *outcome);

typedef struct {
    rx_edits edits;
    /* What each entry's pattern is after them, in the order in which they are read. */
    RX_VECTOR(rx_text) patterns;
} rx_file_change;

/* Every usable fix; unless `narrows`, without those that need --narrow. It borrows from `plan`. */
rx_file_change rx_plan_change(rx_arena *arena, const rx_fix_plan *plan, bool narrows);

#endif
