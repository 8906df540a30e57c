/* Writes a file all or nothing. */
#ifndef RX_PROJECT_EDIT_ATOMIC_FILE_H
#define RX_PROJECT_EDIT_ATOMIC_FILE_H

#include "base/text.h"

/* Makes `bytes` the contents of the file at `path`, or of the one that it links to. An existing
 * file must be regular and writable; it keeps its permissions, its owner and its hard links. Where
 * a new file could not have those, it is overwritten while a whole copy lies beside it. If
 * `expected` is NULL the file need not exist; otherwise it must still hold those bytes.
 *
 * Signals that end the program wait until no temporary file is left, provided that no other thread
 * takes them. Returns NULL, or the cause of the failure, in `arena`. */
const char *rx_write_atomically(rx_arena *arena, const char *path, rx_text bytes,
                                const rx_text *expected);

typedef void rx_text_sink(void *context, rx_text piece);
/* Gives all the pieces of `subject` to the sink. */
typedef void rx_text_source(const void *subject, rx_text_sink *sink, void *context);

/* The same for a file that does not exist, whose bytes are never all in memory. */
const char *rx_create_atomically(rx_arena *arena, const char *path, rx_text_source *source,
                                 const void *subject);

#endif
