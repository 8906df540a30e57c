/* Walks the maps within a schema as a server does: whether or not they are schemas, and whether or
 * not anything refers to them. */
#ifndef RX_SERVER_MAPS_H
#define RX_SERVER_MAPS_H

#include "schema/keyword_support.h"

/* `map` is one object, and valid only during the call. Returns whether to go on. */
typedef bool rx_map_visitor(void *user, const rx_schema_group *map);

/* Parents first, each once. Also follows the references that lead out of the schema, as a request
 * has to hold their targets. Returns whether it came to the end. */
bool rx_visit_maps(const rx_schema_query *query, rx_map_visitor *visit, void *user);
/* Likewise, but only through `keywords`, and only the schemas that they hold. Without any keywords,
 * it visits all maps. */
bool rx_visit_subschemas(const rx_schema_query *query, const rx_strings *keywords,
                         rx_map_visitor *visit, void *user);
/* Whether any string within `value`, or any key, has a NUL character. */
bool rx_holds_nul(const rx_value *value);
/* Of lists and maps inside one another; 0 unless `schema` is a map. */
size_t rx_nesting_depth(const rx_value *schema);

#endif
