/* Finds the constraints in a value: a schema, an OpenAPI description, a request body, a list of
 * tools or a line of a batch. */
#ifndef RX_EXTRACT_REQUEST_KEYS_H
#define RX_EXTRACT_REQUEST_KEYS_H

#include "extract/reader.h"

/* Reports the patterns of `value`, which is a document or a literal in code, and returns whether
 * it holds a schema or a regex at all. A schema must look like one, unless it stands under a key
 * that says so, such as `inputSchema`; such keys are looked for at any depth. Lists and maps must
 * differ in their offsets. */
bool rx_read_constraints(rx_reading *reading, const rx_value *value);

/* Whether the member `name` of `map` is the schema of what a tool returns. No model is held to it.
 */
bool rx_describes_tool_result(const rx_value *map, rx_text name);

#endif
