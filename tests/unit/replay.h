/* Holds the model of a dialect against the answers that its real engine gave. */
#ifndef RX_TESTS_REPLAY_H
#define RX_TESTS_REPLAY_H

#include "dialect/profile.h"
#include "dialect/registry.h"

typedef struct {
    const rx_dialect *dialect; /* NULL if the file is unusable, which is then a mismatch */
    size_t cases, skipped;     /* a case is skipped if it timed out, or has no exact model */
    size_t texts;              /* compared with the model */
    RX_VECTOR(const char *) mismatches;
} replay_report;

/* Replays a file of corpus/answers against the profile in `registry` that its first line names,
 * and stops at the case that brings the mismatches to `enough`. The report lives in `arena`. */
replay_report replay_answers(rx_arena *arena, const rx_registry *registry, const char *file_name,
                             size_t enough);

#endif
