/* What `check` and `audit` share: reads the inputs, analyses each pattern, prints the report. */
#ifndef RX_CLI_RUN_H
#define RX_CLI_RUN_H

#include "cli/command.h"
#include "report/report.h"

/* `text_format` is what --format text means for `command`. */
rx_exit_status rx_run(rx_arena *arena, const rx_command *command, const rx_options *options,
                      const rx_report_format *text_format);

#endif
