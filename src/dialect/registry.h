/* The known dialects: the profiles compiled into the program, and a user's own. */
#ifndef RX_DIALECT_REGISTRY_H
#define RX_DIALECT_REGISTRY_H

#include "dialect/profile.h"

typedef struct rx_registry rx_registry;

/* Holds the built-in profiles, then every *.yaml and *.yml file in each of `directories`; a
 * profile replaces an earlier one of the same id. Those files are validated at once. On failure
 * returns NULL and sets `*error` to "FILE:LINE:COLUMN: cause".
 *
 * A built-in profile is loaded into `arena` by the first call below that needs it, so only one
 * thread may use the registry. The dialects that it hands out never change, and may be shared. */
rx_registry *rx_registry_load(rx_arena *arena, const char *const *directories, size_t count,
                              const char **error);
/* A registry without pins that shares the profiles loaded so far, and loads any other into `arena`.
 * It only reads `registry`, so many threads may fork one that is put to no other use. */
rx_registry *rx_registry_fork(rx_arena *arena, const rx_registry *registry);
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
const rx_dialect *rx_registry_server_profile(const rx_registry *registry, size_t index);

/* Finds the dialect that a user wrote as [SERVER[@VERSION]/]NAME[@VERSION], or as a server alone,
 * which means its `auto`. If there is none, returns NULL and sets `*message` to why. Otherwise
 * `*message` is NULL, or a notice that the nearest version is used. Messages live in `arena`. */
const rx_dialect *rx_registry_find(const rx_registry *registry, rx_arena *arena, rx_text written,
                                   const char **message);

#endif
