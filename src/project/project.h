/* A run's view of the user's project: its profiles, configuration files and lock files. Nothing
 * here prints: what the user must be told goes to the log. */
#ifndef RX_PROJECT_PROJECT_H
#define RX_PROJECT_PROJECT_H

#include "check/result_cache.h"
#include "project/code_bases.h"
#include "project/locks.h"
#include "project/repeats.h"
#include "project/skipped_files.h"

/* Set the first three, and call rx_project_open. It must not move afterwards. */
typedef struct {
    rx_arena *arena;
    rx_project_options options; /* completed from the home lock */
    rx_lock_use lock_use;

    /* The caller may set these before any file is read. */
    bool lists_keywords; /* as in rx_check_options */
    bool finds_fixes;    /* so they are worth looking for ahead of time */

    rx_log log;
    rx_dialect_finder finder;
    rx_scopes scopes;
    rx_locks locks;
    rx_skipped_files skipped;
    rx_result_cache cache;
    rx_code_roots code_roots;
    rx_code_cache code; /* for what is read in a file's turn */
    rx_repeats repeats;

    /* Private. */
    bool has_real_paths;
    rx_text_map real_paths;     /* see rx_named_paths */
    rx_text_map imported_fixes; /* see fix_plan.c */
} rx_project;

/* On failure logs why and returns false. */
bool rx_project_open(rx_project *project);
void rx_project_close(rx_project *project);

#endif
