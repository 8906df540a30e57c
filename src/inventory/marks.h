/* Flags on the lists and maps of one document. A YAML alias shares those of its anchor. */
#ifndef RX_INVENTORY_MARKS_H
#define RX_INVENTORY_MARKS_H

#include "document/text_map.h"
#include "document/value.h"

/* A sparse bit set per flag, indexed by offset, so at most one bit per byte of the document.
 * Start with `{.arena = arena}`. */
typedef struct {
    rx_arena *arena;
    rx_text_map pages;
} rx_marks;

/* Returns whether `collection` did not have `flag` yet. */
bool rx_marks_set(rx_marks *marks, const rx_value *collection, unsigned flag);
bool rx_marks_test(const rx_marks *marks, const rx_value *collection, unsigned flag);

#endif
