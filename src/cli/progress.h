/* One line on standard error that says how far a long run has come, if that is a terminal. The
 * console erases it before it prints, and so does a signal that ends the program. */
#ifndef RX_CLI_PROGRESS_H
#define RX_CLI_PROGRESS_H

/* Flushes standard output, then replaces the line, cut to the terminal's width. The text may be a
 * user's. */
void rx_progress_show(const char *message);
void rx_progress_clear(void);

#endif
