/* Writes a tree as a pattern. */
#ifndef RX_SYNTAX_PRINT_H
#define RX_SYNTAX_PRINT_H

#include "base/buffer.h"
#include "syntax/ast.h"

/* Appends a pattern that `reader` reads as `node`, whichever reader made the tree. Names, flags,
 * comments and needless groups are not kept. False if the reader has no way to say some part of it.
 */
bool rx_print_pattern(rx_buffer *out, const rx_reader *reader, const rx_node *node);
/* The same for one set, and for one assertion. */
bool rx_print_set(rx_buffer *out, const rx_reader *reader, rx_set set);
bool rx_print_assertion(rx_buffer *out, const rx_reader *reader, const rx_node *assertion);

#endif
