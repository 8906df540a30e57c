/* Files that name their own encoding, as `# -*- coding: latin-1 -*-` does. Private to this
 * directory. */
#ifndef RX_DOCUMENT_CODING_LINE_H
#define RX_DOCUMENT_CODING_LINE_H

#include "base/text.h"

/* `bytes` as UTF-8, or unchanged unless a comment in their first two lines names an encoding that
 * they are valid in. */
rx_text rx_apply_coding_line(rx_arena *arena, rx_text bytes);

#endif
