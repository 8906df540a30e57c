/* What git ignores: .gitignore files and .git/info/exclude. The user's global list is left out, so
 * that a walk is the same on every machine. Paths are absolute. */
#ifndef RX_PROJECT_FILESYSTEM_GITIGNORE_H
#define RX_PROJECT_FILESYSTEM_GITIGNORE_H

#include "base/text.h"

/* The rules in force in one directory; NULL is none. */
typedef struct rx_ignores rx_ignores;

/* Those for the contents of `directory`, from the root of its repository down. */
const rx_ignores *rx_ignores_for(rx_arena *arena, const char *directory);
/* The same, given those of the parent directory. */
const rx_ignores *rx_ignores_enter(rx_arena *arena, const rx_ignores *outer, const char *directory);
bool rx_is_ignored(const rx_ignores *ignores, const char *path, bool is_directory);

#endif
