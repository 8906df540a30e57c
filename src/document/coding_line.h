/* Files that name their own encoding, as `# -*- coding: latin-1 -*-` does. Private to this
 * directory. */
#ifndef RX_DOCUMENT_CODING_LINE_H
#define RX_DOCUMENT_CODING_LINE_H

#include "base/buffer.h"

/* `bytes` as UTF-8, or unchanged unless a comment in their first two lines names an encoding that
 * they are valid in. In that case `*applied` is set to iconv's name for it. */
rx_text rx_apply_coding_line(rx_arena *arena, rx_text bytes, const char **applied);
/* Appends `bytes`, converted between two encodings. Returns whether all of them could be. */
bool rx_convert(const char *from, const char *to, rx_text bytes, rx_buffer *text);

#endif
