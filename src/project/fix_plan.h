/* Decides which fixes a file can take. One string may be the pattern of several entries, so the
 * whole file is looked through as soon as one of its entries needs a fix. */
#ifndef RX_PROJECT_FIX_PLAN_H
#define RX_PROJECT_FIX_PLAN_H

#include "project/edit/edit.h"
#include "project/file_check.h"

/* The fix for one entry, and what can be done with it in the entry's file. */
typedef struct {
    rx_fix fix;
    const char *refusal; /* why the file cannot be given the fix; may be NULL */
    rx_edits edits;      /* if the remedy is usable */
    bool needs_narrow;
    bool is_repeat;  /* an earlier entry had a remedy for the same string of the file */
    bool is_applied; /* only in `fix`; in a dry run, it would be */
} rx_remedy;

static inline bool rx_remedy_is_usable(const rx_remedy *remedy) {
    return remedy->fix.kind != RX_FIX_NONE && !remedy->refusal;
}

/* Why it is not usable. NULL if it is, or if the pattern itself is not at fault. */
static inline const char *rx_remedy_obstacle(const rx_remedy *remedy) {
    return remedy->fix.kind == RX_FIX_NONE ? remedy->fix.obstacle : remedy->refusal;
}

typedef struct rx_fix_plan rx_fix_plan;

/* With `is_whole`, every entry is planned, as rx_plan_change needs; otherwise only those that bear
 * on one another. It lives in the file's arena. Earlier outcomes are no longer valid. */
rx_fix_plan *rx_make_fix_plan(rx_project_file *file, bool is_whole);
/* Whether the outcome is that of a pattern with a warning or an error. */
bool rx_needs_remedy(const rx_outcome *outcome);
/* Whether a model imports the pattern from a file in which this run fixes it. `entry` may be NULL.
 */
bool rx_is_fixed_elsewhere(const rx_fix_plan *plan, const rx_entry *entry, bool narrows);
/* For such an outcome of `check`. It is valid as long as that is. */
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
