/* Reads the JSON that a string holds, as when a schema is sent already encoded. */
#ifndef RX_EXTRACT_JSON_STRING_H
#define RX_EXTRACT_JSON_STRING_H

#include "extract/reader.h"

typedef void rx_value_reader(rx_reading *reading, const rx_value *value);

/* Gives `read` the JSON object in a string that is sent as a constraint of `kind`. One that is not
 * JSON is announced with its fault, unless it is a placeholder such as "{{ schema }}". */
void rx_read_json_string(rx_reading *reading, const rx_value *string, rx_constraint_kind kind,
                         rx_value_reader *read);
bool rx_is_json_string(const rx_value *string);
/* Whether `value` is a string of JSON that is plainly a schema. */
bool rx_is_schema_string(const rx_value *value);

#endif
