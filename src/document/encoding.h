/* Turns the bytes of a file into UTF-8 text. Private to this directory. */
#ifndef RX_DOCUMENT_ENCODING_H
#define RX_DOCUMENT_ENCODING_H

#include "base/text.h"

/* A copy of `bytes` in `arena`, as UTF-8 without a byte order mark. If they are not text, sets
 * `*fault` to why and returns the text before the fault; otherwise sets it to NULL. */
rx_text rx_decode_file(rx_arena *arena, rx_text bytes, const char **fault);

#endif
