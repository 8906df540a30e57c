/* Works out the settings for a path: the defaults, then the nearest configuration file and its
 * overrides, then the command line. */
#ifndef RX_PROJECT_SCOPE_H
#define RX_PROJECT_SCOPE_H

#include "project/config.h"

/* Where one configuration file, or none, is in force. */
typedef struct {
    rx_config config;
    rx_settings given; /* on the command line */
} rx_scope;

/* Set the first three; the rest starts zeroed. */
typedef struct {
    const rx_project_options *options;
    rx_dialect_finder *finder;
    rx_log *log;

    bool failed;
    const rx_scope *working; /* that of the working directory */
    const rx_scope *bare;
    rx_text_map by_directory, checked_includes, told_faults;
} rx_scopes;

/* The configuration file that `directory` itself has, or NULL. */
const char *rx_config_file_in(rx_arena *arena, const char *directory);

/* Finds `working`. On failure logs why and returns false. */
bool rx_scopes_open(rx_scopes *scopes);

/* In the following, `path` is absolute, or NULL for input that has no place. */

/* NULL if the configuration is faulty, which is logged once. */
const rx_scope *rx_scope_of(rx_scopes *scopes, const char *path);
/* Logs an `include` that can only be a mistake. */
bool rx_scope_includes(rx_scopes *scopes, const rx_scope *scope, const char *path,
                       bool is_directory);
/* Only the source and the rules may be left unset. */
rx_settings rx_scope_settings(const rx_scope *scope, const char *path);

/* Whether the servers among the targets can be started with these settings. If not, logs that once.
 */
bool rx_scope_can_deploy(rx_scopes *scopes, const rx_scope *scope, const rx_settings *settings);

#endif
