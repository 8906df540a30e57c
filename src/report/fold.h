/* A large schema has one fault in many places, and people need to read of it only once. */
#ifndef RX_REPORT_FOLD_H
#define RX_REPORT_FOLD_H

#include "report/diagnostic.h"

typedef RX_VECTOR(rx_diagnostic) rx_diagnostics;

/* A diagnostic for the first of the messages that say the same, which lists the other places. Sets
 * `*count` to that of all messages. */
rx_diagnostics rx_fold_constraint(rx_arena *arena, const rx_report *report,
                                  const rx_constraint_outcome *outcome, size_t *count);

#endif
