/* Makes a schema stand alone, as a request needs it. */
#ifndef RX_SCHEMA_BUNDLE_H
#define RX_SCHEMA_BUNDLE_H

#include "base/buffer.h"
#include "schema/keyword_support.h"

/* Appends the schema as JSON, with all that it refers to elsewhere in its root under "$defs". A
 * reference that leads out of the root stays as it is. Fails as rx_json_value does. */
bool rx_bundle_schema(rx_buffer *out, const rx_schema_query *query, size_t most_bytes);

#endif
