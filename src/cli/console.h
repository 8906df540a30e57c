/* Standard output and standard error. Only the progress line is written elsewhere. */
#ifndef RX_CLI_CONSOLE_H
#define RX_CLI_CONSOLE_H

#include "cli/command.h"
#include "document/source_file.h"

/* Call first. Makes a closed pipe and a lack of memory end the program with RX_EXIT_TROUBLE. */
void rx_console_open(void);
void rx_console_set_color(rx_color_choice choice);
bool rx_stdout_has_color(void);
bool rx_stderr_has_color(void);

/* Writes `out` to standard output and empties it. If that fails the program ends, here or in
 * rx_console_close, with RX_EXIT_TROUBLE. */
void rx_print(rx_buffer *out);
/* The same for what a program may read back, such as a file. A terminal gets it made safe. */
void rx_print_verbatim(rx_text text);
/* Writes `out` to standard error and empties it. */
void rx_print_stderr(rx_buffer *out);
void rx_print_progress(const char *message);
void rx_console_flush(void);
void rx_console_close(void);

/* Each writes one line to standard error. The text may be a user's. */
void rx_print_input_error(const rx_input_error *error);
void rx_print_notice(const char *message);
/* Returns RX_EXIT_TROUBLE. */
rx_exit_status rx_print_error(const char *message);
/* Also points to the help of `command`, or of the program if that is NULL. */
rx_exit_status rx_print_usage_error(const rx_command *command, const char *message);

#endif
