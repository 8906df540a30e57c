/* Reads and writes the text of a lock file. */
#ifndef RX_PROJECT_LOCK_FORMAT_H
#define RX_PROJECT_LOCK_FORMAT_H

#include "project/lock/lock.h"

#define RX_LOCK_FORMAT_VERSION "1"
/* The last key, without which the file was cut short. */
#define RX_LOCK_END_KEY "end_of_lock"

/* Fills `lock`, which is sorted and borrows from `file`. On failure returns false and gives the
 * first fault. */
bool rx_lock_read(rx_arena *arena, const rx_source_file *file, rx_lock *lock,
                  rx_input_error *error);
rx_text rx_lock_write(rx_arena *arena, const rx_lock *lock);

#endif
