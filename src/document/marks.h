/* Flags on the values of one document. A YAML alias shares those of its anchor. */
#ifndef RX_DOCUMENT_MARKS_H
#define RX_DOCUMENT_MARKS_H

#include "base/text_map.h"
#include "document/value.h"

/* Takes about five bytes for each flag that is set. Flags are numbers below two million. Start
 * with `{.arena = arena}`. */
typedef struct {
    rx_arena *arena;
    rx_text_map pages;
} rx_marks;

/* Returns whether `value` did not have `flag` yet. */
bool rx_marks_set(rx_marks *marks, const rx_value *value, unsigned flag);
bool rx_marks_test(const rx_marks *marks, const rx_value *value, unsigned flag);
/* The same for whatever starts at `offset`. */
bool rx_marks_set_at(rx_marks *marks, size_t offset, unsigned flag);
bool rx_marks_test_at(const rx_marks *marks, size_t offset, unsigned flag);

#endif
