/* Walks directories in an order that is the same on every machine: sorted by name, and each
 * directory once however many links lead to it. It leaves out hidden names, what git ignores,
 * installed packages, and files of unknown kinds. */
#ifndef RX_PROJECT_FILESYSTEM_WALK_H
#define RX_PROJECT_FILESYSTEM_WALK_H

#include <sys/stat.h>

#include "base/text_map.h"

typedef struct {
    const char *shown; /* "" for the working directory */
    const char *absolute;
    int error; /* an errno value; if there is none, `status` is set */
    struct stat status;
    bool is_no_link; /* is known to be none */
    /* The caller may set it on a directory whose files it only counts. Another way to the same
     * directory is then still taken. */
    bool is_only_counted;
} rx_walk_entry;

/* Zeroed, it has nothing to walk. */
typedef struct {
    bool takes_any_file;  /* also those of unknown kinds; the caller may set it */
    bool needs_no_status; /* of a regular file, but for its kind; likewise */
    rx_arena arena, entry_arena;
    rx_text_map entered; /* by device and inode */
    struct rx_walk_level *level;
} rx_walk_state;

/* Makes the entries of `directory` the next ones. Returns 0, or an errno value. */
int rx_walk_enter(rx_walk_state *walk, const rx_walk_entry *directory);
/* The entry is valid until the next call. At the end, returns false and frees all. */
bool rx_walk_next(rx_walk_state *walk, rx_walk_entry *entry);

#endif
