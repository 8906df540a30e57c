/* Finds the lock file that governs a path, and takes from it the settings that nobody gave. */
#ifndef RX_PROJECT_LOCKS_H
#define RX_PROJECT_LOCKS_H

#include "project/lock/lock.h"
#include "project/scope.h"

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

/* Set the first two; the rest starts zeroed. */
typedef struct {
    rx_scopes *scopes;
    rx_lock_use use;
    rx_lock_site *home; /* that of the first path, or of the working directory; may be NULL */
    rx_text_map by_path, by_directory;
    rx_text_map entered; /* for RX_LOCK_AS_OUTPUT, the absolute paths that were to be read */
} rx_locks;

/* Finds `home`. Returns whether that had options which `options` lacked, and now has. */
bool rx_locks_open(rx_locks *locks, rx_project_options *options);
/* Sets `*site` to the lock of `path`, or to NULL, and completes `settings` from it. `path` is
 * absolute, or NULL. Returns whether the file is to be read. */
bool rx_locks_enter(rx_locks *locks, const rx_scope *scope, const char *path, rx_settings *settings,
                    rx_lock_site **site);
/* The same for what a program has emitted, which belongs to `home`. */
bool rx_locks_enter_home(rx_locks *locks, const rx_scope *scope, rx_settings *settings,
                         rx_lock_site **site);
/* The options to record in the home lock, but for its paths. */
rx_lock_options rx_locks_options(rx_locks *locks, const rx_scope *scope);
/* The scope that the home lock lies in; NULL if that is faulty. */
const rx_scope *rx_locks_home_scope(rx_locks *locks);

#endif
