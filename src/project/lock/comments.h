/* Carries the comments and the line ends of a lock over to its next version. libfyaml's emitter
 * keeps neither a comment on a line of its own nor CRLF. */
#ifndef RX_PROJECT_LOCK_COMMENTS_H
#define RX_PROJECT_LOCK_COMMENTS_H

#include "project/lock/drift.h"

/* `old` was read from `file`. `fresh` was reconciled with it, and `plain` is what rx_lock_write
 * makes of `fresh`. Returns `plain` with each comment at what it is about; those about a file, an
 * entry or a result that is gone are appended to `dropped`. */
rx_text rx_lock_keep_comments(rx_arena *arena, const rx_source_file *file, const rx_lock *old,
                              const rx_lock *fresh, rx_text plain, rx_drifts *dropped);

#endif
