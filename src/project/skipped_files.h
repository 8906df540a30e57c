/* Which files a run passes over: those that --exclude lists, and the tests, minified code and
 * other tools' grammars that nobody asked for. Paths are absolute. */
#ifndef RX_PROJECT_SKIPPED_FILES_H
#define RX_PROJECT_SKIPPED_FILES_H

#include "project/locks.h"

typedef enum {
    RX_SKIPPED_TEST,
    RX_SKIPPED_MINIFIED,
    RX_SKIPPED_FOREIGN_GRAMMAR,
    RX_SKIPPED_KIND_COUNT
} rx_skipped_kind;

typedef struct {
    size_t counts[RX_SKIPPED_KIND_COUNT];
    bool are_listed; /* the caller may set it, for a notice on each */

    /* Private. */
    rx_log *log;
    const char *working, *top, *exclude_start;
    rx_globs exclude;
    rx_text_map counted;
} rx_skipped_files;

/* Takes the patterns from the options, or else from the `home` lock, which may be NULL. */
void rx_skipped_files_open(rx_skipped_files *skipped, const rx_scopes *scopes,
                           const rx_lock_site *home);
bool rx_is_excluded(const rx_skipped_files *skipped, const char *path, bool is_directory);

/* Whether a walk that starts at the directory `start` takes `path` for a test. */
bool rx_is_walked_test(const rx_skipped_files *skipped, const char *start, const char *path,
                       bool is_directory);
/* Whether the configuration's `include` asks for this file as what it is, and not just as one of
 * many: "tests/" does, and "*.py" does not. */
bool rx_include_names(const rx_config *config, const char *path, rx_skipped_kind kind);

/* Counts a file once, and keeps what `lock`, which may be NULL, records of it. `shown` starts at
 * the working directory. */
void rx_skip_file(rx_skipped_files *skipped, rx_skipped_kind kind, const char *shown,
                  rx_lock_site *lock);

#endif
