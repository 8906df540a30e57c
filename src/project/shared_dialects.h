/* The dialects that a thread other than the caller's may look up. Loading a profile and telling of
 * a stand-in are left to the caller's thread, so that notices keep their order. */
#ifndef RX_PROJECT_SHARED_DIALECTS_H
#define RX_PROJECT_SHARED_DIALECTS_H

#include "dialect/finder.h"

typedef struct rx_shared_dialects rx_shared_dialects;

/* Set the first; the rest starts zeroed. */
typedef struct {
    rx_arena *arena;
    rx_text_map by_finder;
} rx_shared_dialect_sets;

/* At first the default sources. NULL if the user is yet to be told something of those. */
rx_shared_dialects *rx_share_dialects(rx_shared_dialect_sets *sets, rx_dialect_finder *finder);

/* The next two must not run at the same time. */

/* Adds a name, if the finder has found it by now. Returns whether that is new. */
bool rx_share_dialect(rx_shared_dialects *shared, rx_text name);
/* One without a registry, for any thread. */
rx_dialect_finder rx_shared_finder(const rx_shared_dialects *shared, rx_arena *arena);

#endif
