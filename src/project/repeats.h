/* A field can be part of models in several files. It is told of once in a run, and so is each of
 * its findings. */
#ifndef RX_PROJECT_REPEATS_H
#define RX_PROJECT_REPEATS_H

#include "base/text_map.h"
#include "check/outcome.h"

/* Set the first; the rest starts zeroed. */
typedef struct {
    rx_arena *arena;
    rx_text_map told, patterns, files;
} rx_repeats;

/* The absolute path, which is the same for all names of one file. */
const char *rx_identity_of(rx_repeats *repeats, const rx_source_file *file);
/* Whether another model has brought up the same written pattern, with the same results. */
bool rx_is_told_pattern(rx_repeats *repeats, const rx_outcome *outcome);
/* Call once for each outcome that is to be reported. Returns whether it says anything new. */
bool rx_mark_run_repeats(rx_repeats *repeats, const rx_outcome *outcome);

#endif
