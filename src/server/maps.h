/* Lists the maps within a schema as a server walks them: whether or not they are schemas, and
 * whether or not anything refers to them. */
#ifndef RX_SERVER_MAPS_H
#define RX_SERVER_MAPS_H

#include "schema/survey.h"

/* A step on the way from the schema, or from its root, to a value. */
typedef struct rx_way {
    const struct rx_way *before; /* NULL for the first */
    rx_text key;                 /* for the first, a whole pointer */
    bool starts_at_root;
} rx_way;

typedef struct {
    const rx_value *map;
    const rx_way *way;
} rx_nested_map;

typedef struct {
    RX_VECTOR(rx_nested_map) maps; /* parents first, each once */
    size_t depth;                  /* of lists and maps inside one another */
} rx_nested_maps;

/* Also follows the references that lead out of the schema, as a request has to hold their targets.
 */
rx_nested_maps rx_list_maps(rx_arena *arena, const rx_schema_query *query);
/* To `key`, which may be NULL, of the map. */
rx_text rx_pointer_in(rx_arena *arena, const rx_nested_map *nested, const rx_value *key);

#endif
