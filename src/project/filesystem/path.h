/* Absolute paths, for finding the files that govern another. Results live in `arena`. */
#ifndef RX_PROJECT_FILESYSTEM_PATH_H
#define RX_PROJECT_FILESYSTEM_PATH_H

#include "base/text.h"

/* `name` itself if it is absolute, or if `directory` is "". */
const char *rx_path_join(rx_arena *arena, const char *directory, const char *name);
/* With the links and dots of its directories resolved, as far as they exist. */
const char *rx_path_absolute(rx_arena *arena, const char *path);
/* Of an absolute path; NULL for the root. */
const char *rx_path_parent(rx_arena *arena, const char *path);
/* The part of `path` below `directory`, or NULL. Both are absolute. */
const char *rx_path_below(const char *directory, const char *path);
/* For tools that look a file up in a repository: `path` without "." parts and repeated slashes, and
 * relative if it lies under the working directory. */
const char *rx_portable_path(rx_arena *arena, const char *path);
/* With all links resolved. NULL, with errno set, if there is no such file. */
const char *rx_path_real(rx_arena *arena, const char *path);
bool rx_directory_has(const char *directory, const char *name);

#endif
