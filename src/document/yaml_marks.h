/* Bounds the number of tokens in YAML text without parsing it: each needs a punctuation mark or a
 * line end to set it apart. A literal block, such as a schema in a lock file, is one token. */
#ifndef RX_DOCUMENT_YAML_MARKS_H
#define RX_DOCUMENT_YAML_MARKS_H

#include "base/text.h"

/* Start with `{.text = text}`. */
typedef struct {
    rx_text text;
    size_t given; /* the bytes that were counted */
    size_t marks; /* the caller may reset this */
    size_t line_start, block_end;
} rx_mark_counter;

/* Counts those of the next `length` bytes. */
void rx_count_marks(rx_mark_counter *from, size_t length);

#endif
