/* How large the automaton of an engine gets, if it is built in full. */
#ifndef RX_REGEX_AUTOMATA_SIZE_H
#define RX_REGEX_AUTOMATA_SIZE_H

#include "regex/automata/language.h"

/* RX_FOUND if it has more than `limit` states. A leftmost-first engine also builds the states for a
 * search, and one for each byte of a character, so those count too. */
rx_outcome rx_automaton_exceeds(rx_pool *pool, const rx_pattern_reading *reading, uint64_t limit);
/* About how many states the counted repeats of `node` come to, one after another. */
uint64_t rx_unrolled_size(const rx_node *node);

#endif
