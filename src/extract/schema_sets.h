/* Finds the schemas that a document keeps side by side under names of its own, as an export of
 * models does: at its root, or under a few wrappers. */
#ifndef RX_EXTRACT_SCHEMA_SETS_H
#define RX_EXTRACT_SCHEMA_SETS_H

#include "schema/roles.h"

/* Maps, and strings of JSON. `root` is itself no schema. The list lives in `arena`. */
rx_schema_starts rx_find_schema_sets(rx_arena *arena, const rx_value *root);

#endif
