/* minLength and maxLength beside a pattern. */
#ifndef RX_REGEX_ANALYSIS_LENGTHS_H
#define RX_REGEX_ANALYSIS_LENGTHS_H

#include "document/value.h"
#include "regex/automata/term.h"

/* False if `schema`, which may be NULL, has neither keyword, or one that is no count. */
bool rx_schema_lengths(const rx_value *schema, rx_width *lengths);
const rx_term *rx_term_of_lengths(rx_pool *pool, rx_width lengths);

#endif
