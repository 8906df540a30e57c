/* Reads and writes the text of a lock file. */
#ifndef RX_PROJECT_LOCK_FORMAT_H
#define RX_PROJECT_LOCK_FORMAT_H

#include "base/buffer.h"
#include "base/limits.h"
#include "document/value.h"
#include "project/edit/atomic_file.h"
#include "project/lock/lock.h"

#define RX_LOCK_FORMAT_VERSION "1"
/* The last key, without which the file was cut short. */
#define RX_LOCK_END_KEY "end_of_lock"

/* So many punctuation marks in one value are well within what the reader takes. */
enum { RX_LOCK_SAFE_MARKS = RX_MAX_YAML_MARKS / 10 * 9 };

/* Fills `lock`, which is sorted and borrows from `file`. On failure returns false and gives the
 * first fault. */
bool rx_lock_read(rx_arena *arena, const rx_source_file *file, rx_lock *lock,
                  rx_input_error *error);
rx_text rx_lock_write(rx_arena *arena, const rx_lock *lock);
/* Gives that text to `sink`, piece by piece. Returns whether each value is surely within the limits
 * of the reader. */
bool rx_lock_write_to(rx_text_sink *sink, void *context, const rx_lock *lock);
/* Of that text. Sets `*is_safe` to whether all of it is surely within those limits. */
size_t rx_lock_length(const rx_lock *lock, bool *is_safe);

/* scalar.c */
void rx_lock_indent(rx_buffer *out, size_t width);
/* Whether JSON text is to be a block of the lines that rx_lock_write_json_line makes. That is so if
 * they are tidy, or if in quotes it would be too much for the reader. */
bool rx_lock_is_json_block(rx_text json);
/* Escapes what cannot be seen, and ends the line. */
void rx_lock_write_json_line(rx_buffer *out, rx_text line);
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
