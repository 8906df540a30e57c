/* Finds the lock file that governs a path, and takes from it the settings that nobody gave. */
#ifndef RX_PROJECT_LOCKS_H
#define RX_PROJECT_LOCKS_H

#include "cli/command.h"
#include "project/lock/lock.h"
#include "project/scope.h"

typedef struct rx_run rx_run;

typedef enum {
    RX_LOCK_UNUSED,
    RX_LOCK_AS_BASELINE,  /* what it records is not reported */
    RX_LOCK_AS_DECISIONS, /* what it has decided is left alone */
    RX_LOCK_AS_REVIEW,    /* it is shown beside the findings */
    RX_LOCK_AS_OUTPUT,    /* it is made or checked; files with another lock are left out */
} rx_lock_use;

typedef struct {
    const char *name;           /* from the working directory */
    const char *directory;      /* absolute */
    const rx_source_file *file; /* NULL if it does not exist yet */
    rx_lock lock;
    bool is_faulty, is_announced;
} rx_lock_site;

typedef struct {
    rx_lock_use use;
    rx_lock_site *home;    /* that of the first path, or of the working directory; may be NULL */
    rx_lock_site *current; /* that of the current file; may be NULL */
    rx_text_map by_path, by_directory;
    rx_text_map entered; /* for RX_LOCK_AS_OUTPUT, the absolute paths that were to be read */
} rx_locks;

/* As rx_run_open. The run gets a copy of `options`, completed from the home lock. */
bool rx_run_open_with_lock(rx_run *run, rx_arena *arena, const rx_command *command,
                           const rx_options *options, rx_lock_use use);
/* Makes the lock of `path` the current one, and completes `settings` from it. `path` is absolute,
 * or NULL. Returns whether the file is to be read. */
bool rx_locks_enter(rx_run *run, const rx_scope *scope, const char *path, rx_settings *settings);
/* The options to record in the home lock, but for its paths. */
rx_lock_options rx_locks_options(rx_run *run, const rx_scope *scope);
/* The scope that the home lock lies in; NULL if that is faulty. */
const rx_scope *rx_locks_home_scope(rx_run *run);

#endif
