/* Holds the owner's `accept` examples of a whole schema to what a backend can emit. */
#ifndef RX_CHECK_SCHEMA_EXAMPLES_H
#define RX_CHECK_SCHEMA_EXAMPLES_H

#include "check/routing.h"

/* Adds a finding for each valid example that the backend of `column` cannot emit, and worsens the
 * verdict to match. */
void rx_check_schema_examples(rx_arena *arena, const rx_routed *routed, rx_outcome *outcome,
                              size_t column);

#endif
