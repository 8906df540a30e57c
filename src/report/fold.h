/* A large schema has one fault in many places, and people need to read of it only once. */
#ifndef RX_REPORT_FOLD_H
#define RX_REPORT_FOLD_H

#include "report/digest.h"

typedef RX_VECTOR(rx_digest) rx_digests;

/* A digest for each message; with `folds`, for the first of those that say the same, which then
 * lists the other places. */
rx_digests rx_digest_constraint(rx_arena *arena, const rx_constraint_outcome *outcome,
                                const rx_messages *messages, bool folds);

#endif
