/* `rxcompat replay --compare`. */
#ifndef RX_CLI_REPLAY_COMPARE_H
#define RX_CLI_REPLAY_COMPARE_H

#include "cli/command.h"

rx_exit_status rx_compare_saved_runs(rx_arena *arena, const rx_options *options);

#endif
