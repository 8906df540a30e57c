/* Writes a tree as a pattern. */
#ifndef RX_REGEX_SYNTAX_PRINT_H
#define RX_REGEX_SYNTAX_PRINT_H

#include "base/buffer.h"
#include "regex/syntax/print_targets.h"

/* Appends a pattern that the targets read as `node`, whichever reader made the tree. A node's
 * `spelling` is used as it is. Where there is none, names, flags and needless groups are not kept.
 * False if there is no way to say some part of the tree. */
bool rx_print_pattern(rx_buffer *out, const rx_print_targets *targets, const rx_node *node);

bool rx_is_best_negated(rx_set set);
/* These give NULL if the targets share no spelling. */
const char *rx_spell_set(rx_arena *arena, const rx_print_targets *targets, rx_set set);
/* What stands between the brackets of a class. */
const char *rx_spell_members(rx_arena *arena, const rx_print_targets *targets, rx_set members);

#endif
