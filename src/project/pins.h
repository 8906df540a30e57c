/* Makes the versions that a file pins the default ones. */
#ifndef RX_PROJECT_PINS_H
#define RX_PROJECT_PINS_H

#include "dialect/finder.h"

/* Call before any dialect is looked for. Says which of our packages are named but not pinned.
 * Returns NULL, or what is wrong, with its place. */
const char *rx_apply_pins(rx_dialect_finder *finder, const char *path);

#endif
