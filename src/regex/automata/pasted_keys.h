/* What becomes of a key whose pattern is pasted, without a group, in front of its value. */
#ifndef RX_REGEX_AUTOMATA_PASTED_KEYS_H
#define RX_REGEX_AUTOMATA_PASTED_KEYS_H

#include "regex/syntax/ast.h"

/* The tree of all that can stand before the value's colon. `choice` already holds the quotes. */
const rx_node *rx_pasted_keys(rx_arena *arena, const rx_node *choice);

#endif
