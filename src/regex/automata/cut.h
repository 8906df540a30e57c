/* The fault of `cuts_after_escapes`: quoting a literal for JSON loses whatever follows it. */
#ifndef RX_REGEX_AUTOMATA_CUT_H
#define RX_REGEX_AUTOMATA_CUT_H

#include "regex/syntax/ast.h"

/* The tree that is left, which shares nodes with `root`. It has an opaque node where the cut
 * depends on how the engine has merged branches or split a long literal. */
const rx_node *rx_cut_after_escapes(rx_arena *arena, const rx_node *root);
/* The place of the first character that brings about a cut, or else the span of `root`. */
rx_span rx_first_cut(rx_arena *arena, const rx_node *root);

#endif
