/* One line on standard error that says how far a long run has come, if that is a terminal. The
 * console erases it before it prints, and so does a signal that ends the program. */
#ifndef RX_CLI_PROGRESS_H
#define RX_CLI_PROGRESS_H

#include <stddef.h>

/* Flushes standard output, then replaces the line, cut to the terminal's width. The text may be a
 * user's. */
void rx_progress_show(const char *message);
void rx_progress_clear(void);

/* For many short steps. Once paced, a tick shows the line, but not in the first half second, and
 * only a few times a second. */
void rx_progress_pace(void);
void rx_progress_tick(size_t patterns_done, const char *path);

#endif
