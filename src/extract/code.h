/* What the readers of source code share. */
#ifndef RX_EXTRACT_CODE_H
#define RX_EXTRACT_CODE_H

#include "extract/reader.h"

/* Reports a pattern that stands in no literal schema. `written` is a string or RX_VALUE_UNKNOWN.
 * `source` names a dialect, or is NULL for the default of `context`; `lost_flags` may be NULL. */
void rx_code_add_pattern(rx_reading *reading, const rx_value *written, rx_context context,
                         const char *source, const rx_lost_flags *lost_flags);
/* Reports the patterns of every schema or request within the list or map `literal`, of which
 * nothing else is known. Give it outermost literals only. */
void rx_code_read_literal(rx_reading *reading, const rx_value *literal);
/* Reports those of `schema`, which stands where a schema must: a map, or a string of JSON. */
void rx_code_read_schema(rx_reading *reading, const rx_value *schema);
/* Reads a string that holds a JSON object as rx_code_read_literal would read that. One that is not
 * JSON may be a template, so it is a fault only if the program gives it to a parser. */
void rx_code_read_string(rx_reading *reading, const rx_value *string, bool is_parsed);

/* Says, before it is read, that the map at `offset` is merged into a schema that is not seen. Only
 * its patterns can then be judged. */
void rx_code_note_fragment(rx_reading *reading, size_t offset);
/* Says that `name` is given a literal, which is read where it is written. */
void rx_code_note_literal_name(rx_reading *reading, rx_text name);

#endif
