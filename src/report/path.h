/* File names for services that look a file up in a repository. */
#ifndef RX_REPORT_PATH_H
#define RX_REPORT_PATH_H

#include "base/text.h"

/* `path` without "." parts and repeated slashes, and relative if it lies under the working
 * directory. */
const char *rx_portable_path(rx_arena *arena, const char *path);
/* That as a relative reference of RFC 3986, or as a file URI if it is absolute. */
const char *rx_path_uri(rx_arena *arena, const char *path);

#endif
