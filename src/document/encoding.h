/* Turns the bytes of a file into UTF-8 text, and back. */
#ifndef RX_DOCUMENT_ENCODING_H
#define RX_DOCUMENT_ENCODING_H

#include "base/buffer.h"

#define RX_BYTE_ORDER_MARK "\xEF\xBB\xBF" /* in UTF-8 */

/* A zeroed one is plain UTF-8. */
typedef struct {
    const char *name; /* what iconv calls it; NULL for UTF-8 */
    size_t width;     /* 2 for UTF-16, 4 for UTF-32, otherwise 0 */
    bool big_endian;
    size_t marks; /* byte order marks at the start */
} rx_encoding;

bool rx_is_ascii(rx_text text);

/* A copy of `bytes` in `arena`, as UTF-8 without a byte order mark. If they are not text, sets
 * `*fault` to why and returns the text before the fault; otherwise sets it to NULL. */
rx_text rx_decode_file(rx_arena *arena, rx_text bytes, rx_encoding *encoding, const char **fault);
/* Appends `text` in `encoding`, without marks. False if that lacks one of its characters. */
bool rx_encode_text(rx_buffer *bytes, rx_text text, rx_encoding encoding);

#endif
