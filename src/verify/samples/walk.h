/* Spells random strings from a pattern's tree. Private to this directory. */
#ifndef RX_VERIFY_SAMPLES_WALK_H
#define RX_VERIFY_SAMPLES_WALK_H

#include "regex/syntax/ast.h"

/* Set the arena; the rest starts zeroed, which is the seed. */
typedef struct {
    rx_arena *arena;
    uint64_t state;
    size_t choices; /* the sets and repeats that the last walk passed */
} rx_walker;

#define RX_NO_FLAW SIZE_MAX

/* A number below `bound`, which is not 0. */
size_t rx_walker_pick(rx_walker *walker, size_t bound);
/* Passes over assertions and look-arounds, so the text need not match. At the set or repeat number
 * `flaw` it goes just outside what is allowed. False if the text would pass
 * RX_MAX_GENERATED_BYTES. */
bool rx_walk(rx_walker *walker, const rx_node *root, size_t flaw, rx_text *text);

#endif
