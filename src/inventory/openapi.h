/* Finds the schemas of an OpenAPI description, of version 2 or 3. */
#ifndef RX_INVENTORY_OPENAPI_H
#define RX_INVENTORY_OPENAPI_H

#include "inventory/schema_roles.h"

/* Also true of a file that holds only components. */
bool rx_is_openapi(const rx_value *root);
/* The outermost schemas. */
rx_schema_starts rx_openapi_schemas(rx_arena *arena, const rx_value *root);

#endif
