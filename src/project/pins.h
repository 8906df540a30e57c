/* Makes the versions that a file pins the default ones. */
#ifndef RX_PROJECT_PINS_H
#define RX_PROJECT_PINS_H

#include "dialect/finder.h"

/* Loads the profiles, with those of `directories`, and applies the file `pins`, which may be NULL.
 * `finder` has its arena and notices. Returns NULL, or what is wrong, with its place; if that is a
 * profile, `finder` is left without a registry. */
const char *rx_open_finder(rx_dialect_finder *finder, const char *const *directories, size_t count,
                           const char *pins);

#endif
