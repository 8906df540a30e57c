/* Finds the schemas of an OpenAPI description, of version 2 or 3. */
#ifndef RX_EXTRACT_OPENAPI_H
#define RX_EXTRACT_OPENAPI_H

#include "schema/roles.h"

/* Also true of a file that holds only components. */
bool rx_is_openapi(const rx_value *root);
/* The outermost schemas. */
rx_schema_starts rx_openapi_schemas(rx_arena *arena, const rx_value *root);

#endif
