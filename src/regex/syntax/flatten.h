/* A tree as engines see it once they have dropped what matches nothing and groups nothing. */
#ifndef RX_REGEX_SYNTAX_FLATTEN_H
#define RX_REGEX_SYNTAX_FLATTEN_H

#include "regex/syntax/ast.h"

/* Appends the items that `node` matches one after another. Plain groups and x{1} are opened; x{0}
 * and flags are left out. A repeat of assertions alone counts as at most one. */
void rx_flatten(rx_arena *arena, const rx_node *node, rx_nodes *items);

#endif
