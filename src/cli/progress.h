/* One line on standard error that says how far a long run has come, if that is a terminal. The
 * console erases it before it prints, and so does a signal that ends the program. */
#ifndef RX_CLI_PROGRESS_H
#define RX_CLI_PROGRESS_H

#include <stdbool.h>

/* Whether `descriptor` is a terminal that obeys escape sequences. */
bool rx_is_capable_terminal(int descriptor);
/* Replaces the line, cut to the terminal's width. The text may be a user's. */
void rx_progress_show(const char *message);
void rx_progress_clear(void);

/* For many short steps: half a second after the timer starts, a line is due ten times a second. */
void rx_progress_start_timer(void);
bool rx_progress_is_due(void);

#endif
