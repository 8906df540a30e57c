/* Any bytes as a YAML value that versions 1.1 and 1.2 read alike. */
#ifndef RX_PROJECT_LOCK_SCALAR_H
#define RX_PROJECT_LOCK_SCALAR_H

#include "base/buffer.h"
#include "document/value.h"

/* Appends the value and ends its line. Further lines start at column `indent`. */
void rx_lock_write_text(rx_buffer *out, rx_text text, size_t indent);
/* False if `value` is not something that rx_lock_write_text writes, nor another scalar. */
bool rx_lock_read_text(rx_arena *arena, const rx_value *value, rx_text *text);

#endif
