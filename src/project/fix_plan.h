/* Decides which fixes a file can take. One string may be the pattern of several entries, so the
 * whole file is looked through as soon as one of its entries needs a fix. */
#ifndef RX_PROJECT_FIX_PLAN_H
#define RX_PROJECT_FIX_PLAN_H

#include "cli/run.h"

typedef struct rx_plan rx_plan;

/* Zeroed, it is ready. */
typedef struct {
    rx_arena arena;
    rx_plan *plan; /* of the current input; NULL until it needs one */
    rx_word_index words;
    bool plans_change; /* rx_plan_change will be called, so all entries are judged beforehand */
    size_t string_offset, respelled; /* see RX_MAX_RESPELLED_BYTES */
} rx_planner;

/* As rx_judge. At the level of a warning or above, also gives the outcome a remedy. */
rx_severity rx_judge_and_plan(rx_planner *planner, rx_run *run, rx_arena *scratch,
                              rx_outcome *outcome);
void rx_planner_forget_file(rx_planner *planner);
/* What to ask for the fix of `outcome`, which has its source and backends. */
rx_fix_request rx_fix_request_for(rx_run *run, rx_arena *scratch, const rx_outcome *outcome);

typedef struct {
    rx_edits edits;
    /* What each entry's pattern is after them, in the order in which they are read. */
    RX_VECTOR(rx_text) patterns;
} rx_file_change;

/* Every usable fix; unless `narrows`, without those that need --narrow. It borrows from `plan`. */
rx_file_change rx_plan_change(rx_arena *arena, const rx_plan *plan, bool narrows);

#endif
