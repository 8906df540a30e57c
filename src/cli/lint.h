/* What `check` and `audit` share: all but their formats, and one extra each. */
#ifndef RX_CLI_LINT_H
#define RX_CLI_LINT_H

#include "cli/run.h"

/* Each command adds its own --format. */
#define RX_LINT_OPTIONS                                                                            \
    RX_PATTERN_OPTIONS, RX_CONFIG_OPTIONS, RX_OPTION_TO, RX_OPTION_FAIL_ON, RX_OPTION_NOTES,       \
        RX_OPTION_LOCK, RX_OPTION_NO_LOCK, RX_OPTION_JOBS

typedef enum { RX_LINT_PLAIN, RX_LINT_FIXES, RX_LINT_RANKING } rx_lint_extra;

rx_exit_status rx_lint(rx_arena *arena, const rx_command *command, const rx_options *options,
                       const rx_report_format *text_format, rx_lint_extra extra, rx_lock_use use);

#endif
