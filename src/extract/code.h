/* What the readers of source code share. A new language is one more line in code.c. */
#ifndef RX_EXTRACT_CODE_H
#define RX_EXTRACT_CODE_H

#include "extract/reader.h"

/* Reports the constraints in `reading->file`. `arena` is freed afterwards. */
typedef void rx_code_reader(rx_reading *reading, rx_arena *arena);

rx_code_reader rx_read_javascript;
rx_code_reader rx_read_python;

bool rx_is_code_file(const char *path);
/* Reads `file` if its name says that it is source code; holding no constraint is then no error. */
bool rx_read_code(const rx_inventory_client *client, const rx_source_file *file);

/* NULL, after an error at `offset`, if there is no dialect of that name. */
const rx_dialect *rx_code_dialect(rx_reading *reading, const char *name, size_t offset);
/* Reports a pattern that stands in no literal schema. `written` is a string or RX_VALUE_UNKNOWN.
 * `source` names a dialect, or is NULL for the default of `context`; `remark` may be NULL. */
void rx_code_emit(rx_reading *reading, const rx_value *written, rx_context context,
                  const char *source, const rx_remark *remark);
/* Tells of a model that is defined at `span`. */
void rx_code_tell_model(rx_reading *reading, rx_span span, rx_text name);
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
