/* Makes samples from a pattern: strings that match it, and near misses. */
#ifndef RX_VERIFY_SAMPLES_GENERATE_H
#define RX_VERIFY_SAMPLES_GENERATE_H

#include "regex/analysis/analyze.h"
#include "verify/samples/sample.h"

/* Reads the pattern as its source does or, if that cannot, as the first dialect of `registry` that
 * can. The seed is fixed, so the samples are the same on every run and machine. */
void rx_samples_generate(rx_samples *samples, const rx_query *query, const rx_registry *registry);

#endif
