/* Finds the version of a Python package that a source file runs with. */
#ifndef RX_PROJECT_PYTHON_VERSIONS_H
#define RX_PROJECT_PYTHON_VERSIONS_H

#include "extract/model/code_base.h"

/* By the lock files, requirements and virtual environments from the directory of `path`, which is
 * absolute, up to the root of `base`. NULL if none of them says. `package` has no punctuation. */
const char *rx_python_version(rx_code_base *base, const char *path, const char *package);

#endif
