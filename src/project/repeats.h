/* A field can be part of models in several files. Each of its findings is told once in a run. */
#ifndef RX_PROJECT_REPEATS_H
#define RX_PROJECT_REPEATS_H

#include "base/text_map.h"
#include "check/outcome.h"

/* Set the first; the rest starts zeroed. */
typedef struct {
    rx_arena *arena;
    rx_text_map told, files;
} rx_repeats;

/* Call once for each outcome that is reported. */
void rx_mark_run_repeats(rx_repeats *repeats, const rx_outcome *outcome);

#endif
