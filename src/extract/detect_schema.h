/* Tells schemas from the many other files that have a "pattern", a "type" or "properties". */
#ifndef RX_EXTRACT_DETECT_SCHEMA_H
#define RX_EXTRACT_DETECT_SCHEMA_H

#include "document/value.h"

/* Whether `value` is a map with a keyword in a shape that only schemas give it. */
bool rx_is_evident_schema(const rx_value *value);
/* Also true if nothing speaks against it, as in {"pattern": "a"}. That is enough for a whole file,
 * or where a schema is expected. */
bool rx_looks_like_schema(const rx_value *value);
/* Whether a map that looks like a schema is worth judging as a whole. Options and columns often
 * have a "type", above all in code. */
bool rx_is_whole_schema(const rx_value *map, bool in_code);
/* Whether the keyword speaks of the value, or leads to a schema that does. */
bool rx_keyword_constrains(rx_text name);
/* Whether the schema defines others, and itself says nothing of any value. */
bool rx_has_only_definitions(const rx_value *map);

/* Whether `map`, which may be NULL, has a "type" of that name. */
bool rx_has_type(const rx_value *map, const char *name);
/* Whether the first byte that is not blank opens a JSON object. */
bool rx_starts_like_object(rx_text text);
/* Whether `value` is a string that starts so, and thus may stand for a schema. */
bool rx_is_object_string(const rx_value *value);
/* Whether `map` has a prompt, and a grammar in GBNF. */
bool rx_is_bnf_completion(const rx_value *map);

#endif
