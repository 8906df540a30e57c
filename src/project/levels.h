/* Gives findings the levels that comments and the configuration ask for. Verdicts never change. */
#ifndef RX_PROJECT_LEVELS_H
#define RX_PROJECT_LEVELS_H

#include "cli/bench.h"
#include "project/config.h"

typedef struct {
    rx_arena *arena; /* for the adjusted copies */
    const rx_settings *settings;
    const rx_bench *bench;
} rx_levels;

/* The level of a finding that no comment names. */
rx_severity rx_configured_level(const rx_settings *settings, const rx_finding *finding);

/* Replaces the findings by adjusted copies, and returns the highest level left. */
rx_severity rx_adjust_levels(const rx_levels *levels, rx_outcome *outcome);
/* `shared` are comments that speak of it, besides those at its own keyword. */
rx_severity rx_keyword_level(const rx_levels *levels, const rx_constraint *constraint,
                             const rx_keyword_finding *found, rx_ignore_list shared);

#endif
