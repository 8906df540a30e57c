/* Chooses the samples for `match` and `verify`. */
#ifndef RX_VERIFY_SAMPLES_SAMPLER_H
#define RX_VERIFY_SAMPLES_SAMPLER_H

#include "extract/entry.h"
#include "project/options.h"
#include "regex/analysis/analyze.h"
#include "verify/samples/sample.h"

/* The samples that serve every pattern. Set the first two. */
typedef struct {
    const rx_registry *registry;
    bool only_given;
    rx_samples given, corpus;
} rx_sampler;

/* Adds the user's strings, and those of the files `paths`. On failure logs why and returns false.
 */
bool rx_sampler_open(rx_sampler *sampler, rx_log *log, const char *const *strings,
                     size_t string_count, const char *const *paths, size_t path_count);
/* All the samples for one pattern, the user's first, in `arena`. They hold the witnesses of the
 * `count` analyses. */
rx_samples rx_sampler_gather(const rx_sampler *sampler, rx_arena *arena, const rx_entry *entry,
                             const rx_query *query, const rx_analysis *analyses, size_t count);

#endif
