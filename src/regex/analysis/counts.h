/* Counted repeats that are beyond our limits, or beyond a backend's. */
#ifndef RX_REGEX_ANALYSIS_COUNTS_H
#define RX_REGEX_ANALYSIS_COUNTS_H

#include "regex/syntax/parse.h"

/* The reason is NULL if the counts are within our limits. */
rx_syntax_error rx_check_counts(rx_arena *arena, const rx_node *root);
/* Whether a run of one character can enter a repeat of more than `most` rounds at many offsets, so
 * that many counts go on at once. With `search`, any text may precede the match. */
bool rx_restarts_count(rx_arena *arena, const rx_node *root, bool search, uint32_t most);

#endif
