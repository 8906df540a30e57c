/* The \u escape, which JSON and YAML share. Private to this directory. */
#ifndef RX_DOCUMENT_ESCAPE_H
#define RX_DOCUMENT_ESCAPE_H

#include "base/text.h"

/* Reads \uXXXX at `offset`, or two of them that are a surrogate pair. Returns the bytes read: 0
 * if there is no such escape. */
size_t rx_read_unicode_escape(rx_text text, size_t offset, uint32_t *code_point);

#endif
