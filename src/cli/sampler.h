/* Chooses the samples for `match` and `verify`, as the options say. */
#ifndef RX_CLI_SAMPLER_H
#define RX_CLI_SAMPLER_H

#include "cli/run.h"
#include "verify/samples/sample.h"

#define RX_SAMPLER_OPTIONS                                                                         \
    (RX_TAKES(RX_OPTION_STRING) | RX_TAKES(RX_OPTION_SAMPLES) | RX_TAKES(RX_OPTION_ONLY_GIVEN))

/* The samples that serve every pattern. */
typedef struct {
    rx_samples given, corpus;
} rx_sampler;

/* On failure prints why and returns false. */
bool rx_sampler_open(rx_sampler *sampler, rx_arena *arena, const rx_options *options);
/* All the samples for one pattern, the user's first, in `arena`. They hold the witnesses of the
 * outcome's results, if it has any. */
rx_samples rx_sampler_gather(const rx_sampler *sampler, const rx_run *run, rx_arena *arena,
                             const rx_outcome *outcome);

#endif
