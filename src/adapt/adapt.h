/* Rewrites a schema, a tool list or a request so that the targets accept and enforce it. Each rule
 * checks its own conditions, and the result is judged again until nothing is left. No I/O. */
#ifndef RX_ADAPT_ADAPT_H
#define RX_ADAPT_ADAPT_H

#include "adapt/adaptation.h"

/* `file` is one document of JSON or YAML. The result lives in `arena`, and borrows the file. The
 * arena must not be that of the finder, as failed attempts are taken back from it, nor move. */
rx_adaptation rx_adapt(rx_arena *arena, const rx_source_file *file,
                       const rx_adapt_options *options);
/* The same for a file that is one pattern, in valid UTF-8. The result is a string. */
rx_adaptation rx_adapt_pattern(rx_arena *arena, const rx_source_file *file, rx_context context,
                               const rx_adapt_options *options);

/* Finds out, with little memory, whether rx_adapt would refuse the file for its size. */
bool rx_is_too_large_to_adapt(const rx_source_file *file);

/* Appends the object that rxcompat-adapt(1) describes. */
void rx_write_adaptation(rx_buffer *out, const rx_adaptation *adaptation);

#endif
