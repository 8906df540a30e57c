/* The profiles of a registry, each of which is loaded when it is first needed. */
#ifndef RX_DIALECT_CATALOG_H
#define RX_DIALECT_CATALOG_H

#include "base/embedded.h"
#include "base/text_map.h"
#include "dialect/profile.h"
#include "document/source_file.h"
#include "document/value.h"

typedef struct {
    /* Known before it is loaded. `aliases` are only those that its own file lists. */
    const char *name, *version, *id, *origin;
    rx_strings aliases;
    bool is_server, is_replaced;
    const rx_embedded_file *builtin; /* NULL for a user's */

    /* NULL until it is parsed. */
    const rx_source_file *file;
    const rx_value *root;
    rx_dialect *dialect;
    enum { RX_UNLOADED, RX_LOADING, RX_LOADED } state;
    const char *error;
} rx_profile;

typedef struct {
    rx_arena *arena;
    RX_VECTOR(rx_profile) profiles; /* in order of arrival */
    size_t depth;
    rx_dialects dialects, servers; /* empty until one is asked for */
    rx_text_map pins;              /* from the name of a profile to a version */
    rx_text_map hosted;            /* from an id to the dialect behind a server */
} rx_catalog;

struct rx_registry {
    rx_catalog *catalog;
};

/* On failure, these return false or NULL and set `*error`. */
bool rx_catalog_open(rx_catalog *catalog, const char *const *directories, size_t count,
                     const char **error);
const rx_dialect *rx_catalog_load(rx_catalog *catalog, rx_profile *profile, const char **error);

/* lookup.c */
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
