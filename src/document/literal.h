/* How a string is written in its file, in enough detail to write it anew. */
#ifndef RX_DOCUMENT_LITERAL_H
#define RX_DOCUMENT_LITERAL_H

#include "document/code_value.h"

typedef struct {
    uint32_t code_point, decoded_start;
    rx_span written; /* a line break includes the indentation after it */
} rx_written_character;

typedef struct {
    rx_literals literals; /* at least one */
    RX_VECTOR(rx_written_character) characters;
} rx_written_string;

/* `document` is the text that the scalar `string` was read from. The result lives in `arena`. */
rx_written_string rx_written_string_of(rx_arena *arena, const rx_value *string, rx_text document);

#endif
