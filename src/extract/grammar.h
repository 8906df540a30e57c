/* Reads a grammar: itself as a constraint, and then the regexes and schemas that it holds. */
#ifndef RX_EXTRACT_GRAMMAR_H
#define RX_EXTRACT_GRAMMAR_H

#include "extract/reader.h"

/* `string` is of kind RX_VALUE_STRING. It gets the id, source and examples of `owner`, which may be
 * NULL. */
void rx_read_grammar_string(rx_reading *reading, const rx_value *string, const rx_entry *owner);
/* Only its parts and comments, for the constraint that is open. */
void rx_read_grammar_parts(rx_reading *reading, const rx_value *string);

#endif
