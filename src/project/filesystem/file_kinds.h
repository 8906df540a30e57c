/* The files that are no part of what an application sends: its tests, and minified code. */
#ifndef RX_PROJECT_FILESYSTEM_FILE_KINDS_H
#define RX_PROJECT_FILESYSTEM_FILE_KINDS_H

#include "base/text.h"

/* Whether `path` is a test, or is or lies in a directory of tests. Every part of it counts, so give
 * it from the top of the project or of the walk. */
bool rx_is_test(const char *path, bool is_directory);
/* Whether this is minified JavaScript. With an empty `text`, the name alone decides. */
bool rx_is_minified(const char *path, rx_text text);

#endif
