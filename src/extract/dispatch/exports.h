/* Reads the schemas that a program has emitted, and gives each pattern the dialect of the validator
 * that checks it there. So an export is judged as its source is. */
#ifndef RX_EXTRACT_DISPATCH_EXPORTS_H
#define RX_EXTRACT_DISPATCH_EXPORTS_H

#include "extract/reader.h"

/* `root` is {"tools": [...]}, as an MCP server lists them, or {"exports": [ITEM...]}. An item is
 * {"error": TEXT}, or has an "id" and a "schema", and perhaps:
 *
 *   "tool"         the name of the tool whose arguments these are
 *   "library"      "pydantic" or "zod", if it is the schema of a model
 *   "code"         the lines of its module that show how the model is used
 *   "validators"   {PATTERN: {"from": DIALECT, "flags": LETTERS}}; others have the default dialect
 *   "from"         the dialect of all its patterns
 *   "is_pydantic"  true if Pydantic checks its patterns, with an engine that is not known
 *
 * With `has_source`, the user has named a dialect, which wins over all that is only inferred. */
void rx_read_export(rx_reading *reading, const rx_value *root, bool has_source);
/* For any other document, once it is read: sets `likely_source` where Pydantic seems to be behind a
 * schema. */
void rx_note_likely_sources(rx_reading *reading);

#endif
