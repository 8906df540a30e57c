/* Proposes invalid documents, each a valid example with one change. */
#ifndef RX_VERIFY_PROBE_INVALID_DOCUMENTS_H
#define RX_VERIFY_PROBE_INVALID_DOCUMENTS_H

#include "schema/inspection.h"
#include "verify/probe/schema_cross_check.h"

/* A value that a backend is said to emit for `schema`, in spite of a keyword there. */
typedef struct {
    const rx_value *schema;
    const char *text;
    bool is_placed;
} rx_keyword_witness;

/* Set the first two; the rest starts zeroed. */
typedef struct {
    rx_inspection *inspection;
    RX_VECTOR(rx_keyword_witness) witnesses;

    RX_VECTOR(rx_case) found;
    size_t counts[RX_CASE_ORIGIN_COUNT];
    size_t beyond_limit;
} rx_negatives;

/* Adds to `found`, at most RX_MAX_NEGATIVES_OF_A_KIND in all, those nearest the root first. A
 * witness is used once. The `base` of each is for the caller to set. */
void rx_derive_negatives(rx_negatives *negatives, const rx_value *example, bool only_witnesses);

#endif
