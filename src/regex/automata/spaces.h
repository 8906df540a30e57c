/* Backends that treat white space inside a string as if it stood between JSON tokens. */
#ifndef RX_REGEX_AUTOMATA_SPACES_H
#define RX_REGEX_AUTOMATA_SPACES_H

#include "regex/automata/language.h"

/* JSON's white space. */
extern const rx_set rx_json_spaces;

/* The white space that may open the string any number of times, without being matched. */
rx_set rx_skipped_spaces(rx_arena *arena, const rx_pattern_reading *reading);
/* Applies `skips_leading_spaces` and `max_spaces` to the values, or with `quoted` the texts, in the
 * closed term. What they take away stays in `likely`, as hardly anyone needs it. */
rx_bounded rx_apply_space_rules(rx_pool *pool, const rx_pattern_reading *reading,
                                const rx_term *closed, bool quoted);

#endif
