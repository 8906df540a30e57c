/* Reads and writes the text of a lock file. */
#ifndef RX_PROJECT_LOCK_FORMAT_H
#define RX_PROJECT_LOCK_FORMAT_H

#include "base/buffer.h"
#include "document/value.h"
#include "project/lock/lock.h"

#define RX_LOCK_FORMAT_VERSION "1"
/* The last key, without which the file was cut short. */
#define RX_LOCK_END_KEY "end_of_lock"

/* Fills `lock`, which is sorted and borrows from `file`. On failure returns false and gives the
 * first fault. */
bool rx_lock_read(rx_arena *arena, const rx_source_file *file, rx_lock *lock,
                  rx_input_error *error);
rx_text rx_lock_write(rx_arena *arena, const rx_lock *lock);

/* scalar.c */
/* Appends the value and ends its line. Further lines start at column `indent`. */
void rx_lock_write_text(rx_buffer *out, rx_text text, size_t indent);
/* False if `value` is not something that rx_lock_write_text writes, nor another scalar. */
bool rx_lock_read_text(rx_arena *arena, const rx_value *value, rx_text *text);

/* line.c */
#define RX_LOCK_REASON_KEY "reason:"

/* The line that has `offset`, without its end. */
rx_text rx_lock_line_at(rx_text text, size_t offset);
rx_text rx_lock_without_blanks(rx_text text);
/* To YAML, "reason: see ticket #12" ends in a comment. Returns the whole of such a reason, of which
 * YAML gave `reason` for `key`; otherwise nothing. */
rx_text rx_lock_uncut_reason(rx_text text, const rx_value *key, rx_text reason);

#endif
