/* Case-insensitive matching, as closure of a set. */
#ifndef RX_BASE_UNICODE_FOLD_H
#define RX_BASE_UNICODE_FOLD_H

#include "base/unicode/set.h"

/* `set` with every character that has the same simple case folding as a member. */
rx_set rx_fold_simple(rx_arena *arena, rx_set set, unsigned version);
/* `set` with the other case of each of its ASCII letters. */
rx_set rx_fold_ascii(rx_arena *arena, rx_set set);

#endif
