/* The paths in a lock, which start at its directory. Results live in `arena`. */
#ifndef RX_PROJECT_LOCK_PATH_H
#define RX_PROJECT_LOCK_PATH_H

#include "project/lock/lock.h"

/* Whether it is the name of what a program has emitted, such as "<mcp shop>". That stands in the
 * place of a path, and the next two leave it as it is. */
bool rx_lock_is_export(rx_text path);
/* The way from the absolute `directory` to `path`, which starts at the working directory. */
rx_text rx_lock_path_to(rx_arena *arena, const char *directory, const char *path);
/* The reverse: a path that starts at the working directory. */
const char *rx_lock_path_from(rx_arena *arena, const char *directory, rx_text path);
/* Whether `path` names a pipe or a descriptor, which a later run cannot read again. */
bool rx_lock_is_stream(const char *path);
/* Whether `path` is one of `roots`, or lies below one. */
bool rx_lock_paths_cover(const rx_texts *roots, rx_text path);
/* Without those that are gone, or that a walk of the others would reach. Sorted. */
rx_texts rx_lock_fewest_paths(rx_arena *arena, const char *directory, const rx_texts *paths);

#endif
