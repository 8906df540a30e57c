/* Gives findings the levels that comments and the configuration ask for. Verdicts never change. */
#ifndef RX_CLI_LEVELS_H
#define RX_CLI_LEVELS_H

#include "cli/config.h"
#include "cli/suppression.h"

/* The level of a finding that no comment names. */
rx_severity rx_configured_level(const rx_settings *settings, const rx_finding *finding);
/* Replaces the outcome's results by adjusted copies in `arena`. Returns the highest level left. */
rx_severity rx_adjust_levels(rx_arena *arena, rx_outcome *outcome, const rx_settings *settings,
                             rx_ignore_list comments);

#endif
