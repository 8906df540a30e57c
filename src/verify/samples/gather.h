/* Puts together the samples for one pattern. */
#ifndef RX_VERIFY_SAMPLES_GATHER_H
#define RX_VERIFY_SAMPLES_GATHER_H

#include "regex/analysis/analyze.h"
#include "verify/samples/sample.h"

void rx_samples_add_examples(rx_samples *samples, rx_examples examples);
/* The witnesses of a result and of each of its findings. */
typedef RX_VECTOR(rx_witness) rx_witness_list;
rx_witness_list rx_list_witnesses(rx_arena *arena, const rx_analysis *result);
/* Their values. A broken-json witness has none. */
void rx_samples_add_witnesses(rx_samples *samples, const rx_analysis *result, rx_context context);

#endif
