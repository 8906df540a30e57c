/* Picks the profile that a name and a version mean. */
#ifndef RX_DIALECT_LOOKUP_H
#define RX_DIALECT_LOOKUP_H

#include "dialect/catalog.h"

/* After a failure, `message` says why. Until then it gathers the notices. */
typedef struct {
    rx_catalog *catalog;
    rx_arena *arena;
    const char *message;
} rx_lookup;

/* The name of the profiles that `written` names, or is an alias of. NULL on failure. */
const char *rx_lookup_name(rx_lookup *lookup, rx_text written);
/* The profile of `name` for `version`, loaded; the newest if that is NULL. NULL on failure. */
const rx_dialect *rx_lookup_profile(rx_lookup *lookup, const char *name, const char *version);
/* NULL if `name` is not pinned. */
const char *rx_pinned_version(const rx_catalog *catalog, const char *name);

#endif
