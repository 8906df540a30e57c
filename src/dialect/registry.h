/* The known dialects: the profiles compiled into the program, and a user's own. */
#ifndef RX_DIALECT_REGISTRY_H
#define RX_DIALECT_REGISTRY_H

#include "base/text.h"

typedef struct rx_registry rx_registry;
typedef struct rx_dialect rx_dialect;

/* Behind a server, all but `id`, `title` and `server` are the backend's, or for an `auto`, those of
 * its first choice. */
typedef struct {
    const char *name;    /* "xgrammar" */
    const char *version; /* "0.2.8"; NULL if the profile has none */
    const char *id;      /* "xgrammar@0.2.8", "vllm@0.33/xgrammar@0.2.8", or the name alone */
    const char *title;   /* "xgrammar 0.2.8", for messages */
    const char *server;  /* "vllm@0.33"; NULL without one */
    const char *description;
    const char *measured_on;
    const char *origin; /* the path of a user's profile; NULL if built in */
    RX_VECTOR(const char *) aliases;
    RX_VECTOR(const char *) backends; /* of a server's own entry, as it pins them: NAME@VERSION */
    bool is_backend;
} rx_dialect_info;

/* Holds the built-in profiles, then every *.yaml and *.yml file in each of `directories`; a
 * profile replaces an earlier one of the same id. Those files are validated at once. On failure
 * returns NULL and sets `*error` to "FILE:LINE:COLUMN: cause".
 *
 * A built-in profile is loaded into `arena` by the first call below that needs it, so only one
 * thread may use the registry. The dialects that it hands out never change, and may be shared. */
rx_registry *rx_registry_load(rx_arena *arena, const char *const *directories, size_t count,
                              const char **error);
/* Loads every profile. Returns the first error, or NULL. */
const char *rx_registry_validate(const rx_registry *registry);

/* Makes `version` stand in wherever later look-ups write none for the dialect or server that comes
 * in `package`: the first of its aliases, or without any, its name. Other packages are ignored. */
void rx_registry_pin(rx_registry *registry, rx_text package, rx_text version);

/* Dialects are listed sources first, then by name, then oldest first. Servers are not among them.
 */
size_t rx_registry_count(const rx_registry *registry);
const rx_dialect *rx_registry_at(const rx_registry *registry, size_t index);
/* The servers, in the same order. */
size_t rx_registry_server_count(const rx_registry *registry);
const rx_dialect_info *rx_registry_server_at(const rx_registry *registry, size_t index);

/* Finds the dialect that a user wrote as [SERVER[@VERSION]/]NAME[@VERSION], or as a server alone,
 * which means its `auto`. If there is none, returns NULL and sets `*message` to why. Otherwise
 * `*message` is NULL, or a notice that the nearest version is used. Messages live in `arena`. */
const rx_dialect *rx_registry_find(const rx_registry *registry, rx_arena *arena, rx_text written,
                                   const char **message);

const rx_dialect_info *rx_dialect_describe(const rx_dialect *dialect);

#endif
