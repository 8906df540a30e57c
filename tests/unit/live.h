/* Holds the model of a dialect against the linked library that it describes. */
#ifndef RX_TESTS_LIVE_H
#define RX_TESTS_LIVE_H

#include "dialect/profile.h"
#include "unit/naive.h"
#include "verify/engines/engine.h"

typedef struct {
    size_t cases, refused; /* a case is a pattern in one context */
    size_t skipped;        /* the library takes the pattern, and the model is opaque or unknown */
    size_t matches, texts; /* as the library answered */
    rx_strings mismatches;
} live_report;

/* Compares acceptance, and whole and searching matches on `texts`, and adds to `report`, whose
 * messages live in `arena`. The dialect has the name of an engine. */
void live_compare(rx_arena *arena, const rx_dialect *dialect, rx_text pattern, naive_texts texts,
                  live_report *report);

/* Lists that end with NULL. Some library has no exact model of each of the opaque ones. */
extern const char *const live_exact_cases[];
extern const char *const live_opaque_cases[];

#endif
