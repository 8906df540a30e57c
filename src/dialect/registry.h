/* The known dialects: the profiles compiled into the program, and a user's own. */
#ifndef RX_DIALECT_REGISTRY_H
#define RX_DIALECT_REGISTRY_H

#include "base/text.h"

typedef struct rx_registry rx_registry;
typedef struct rx_dialect rx_dialect;

typedef struct {
    const char *name;    /* "xgrammar" */
    const char *version; /* "0.2.8"; NULL if the profile has none */
    const char *id;      /* "xgrammar@0.2.8", or the name alone */
    const char *title;   /* "xgrammar 0.2.8", for messages */
    const char *description;
    const char *measured_on;
    const char *origin; /* the path of a user's profile; NULL if built in */
    RX_VECTOR(const char *) aliases;
    bool is_backend;
} rx_dialect_info;

/* Loads the built-in profiles, then every *.yaml and *.yml file in each of `directories`; a
 * profile replaces an earlier one of the same id. All are validated. On failure returns NULL and
 * sets `*error` to "FILE:LINE:COLUMN: cause". The registry lives in `arena`, and is immutable. */
const rx_registry *rx_registry_load(rx_arena *arena, const char *const *directories, size_t count,
                                    const char **error);

/* Dialects are listed sources first, then by name, then oldest first. */
size_t rx_registry_count(const rx_registry *registry);
const rx_dialect *rx_registry_at(const rx_registry *registry, size_t index);

/* Finds the dialect that a user wrote as NAME[@VERSION]. If there is none, returns NULL and sets
 * `*message` to why. Otherwise `*message` is NULL, or a notice that the nearest version is used.
 * Messages live in `arena`. */
const rx_dialect *rx_registry_find(const rx_registry *registry, rx_arena *arena, rx_text written,
                                   const char **message);

const rx_dialect_info *rx_dialect_describe(const rx_dialect *dialect);

#endif
