/* Finds the version of a Python package that a source file runs with. */
#ifndef RX_PROJECT_PYTHON_VERSIONS_H
#define RX_PROJECT_PYTHON_VERSIONS_H

#include "base/text.h"

/* By the lock files, requirements and virtual environments from the directory of `path` up to
 * `root`, which are absolute. NULL if none of them says. `package` has no punctuation. */
const char *rx_python_version(rx_arena *arena, const char *root, const char *path,
                              const char *package);

#endif
