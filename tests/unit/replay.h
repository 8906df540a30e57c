/* Holds the model of a dialect against the answers that its real engine gave. */
#ifndef RX_TESTS_REPLAY_H
#define RX_TESTS_REPLAY_H

#include "dialect/profile.h"

#define REPLAY_DIRECTORY RX_SOURCE_DIR "/corpus/answers"

typedef struct {
    const rx_dialect *dialect; /* NULL if the file is unusable, which is then a mismatch */
    size_t cases, skipped;     /* a case is skipped if its model is opaque or unknown */
    size_t texts;              /* compared with the model */
    RX_VECTOR(const char *) mismatches;
} replay_report;

/* Replays a file of REPLAY_DIRECTORY against the profile in `registry` that its first line names,
 * and stops at the case that brings the mismatches to `enough`. The report lives in `arena`. */
replay_report replay_answers(rx_arena *arena, const rx_registry *registry, const char *file_name,
                             size_t enough);

#endif
