/* Looks through a file ahead of the run, so that other threads can analyse its patterns. A wrong
 * guess, as at the backend of an `auto`, only costs time. */
#ifndef RX_PROJECT_PREFETCH_H
#define RX_PROJECT_PREFETCH_H

#include "cli/run.h"

/* Announces to the run's cache the patterns of the file from `current` on, or a batch of them.
 * Returns for how many entries that will do. */
size_t rx_scout_file(rx_run *run, const rx_entry *current);

#endif
