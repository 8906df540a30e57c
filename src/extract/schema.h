/* Reads a JSON Schema of any draft: itself as a constraint, and then its patterns. */
#ifndef RX_EXTRACT_SCHEMA_H
#define RX_EXTRACT_SCHEMA_H

#include "extract/reader.h"
#include "schema/roles.h"

/* Its entries get the id, source and examples of `owner`, which may be NULL. */
void rx_read_schema(rx_reading *reading, const rx_value *schema, const rx_entry *owner);
/* The same, at once, for a model's that has no key "pattern" or "patternProperties" anywhere. */
void rx_read_schema_without_patterns(rx_reading *reading, const rx_value *schema,
                                     const rx_entry *owner);
/* The same for one that only its looks give away. */
void rx_read_unannounced_schema(rx_reading *reading, const rx_value *schema);
/* The same for whatever stands where a schema must: a map, or a string of JSON. */
void rx_read_given_schema(rx_reading *reading, const rx_value *value);
/* The same for the schemas `starts` within `root`, against which their references resolve. */
void rx_read_schemas(rx_reading *reading, const rx_value *root, rx_schema_starts starts);

#endif
