/* The message on requests that resolve to more than one backend. */
#ifndef RX_REPORT_ORDER_H
#define RX_REPORT_ORDER_H

#include "report/diagnostic.h"

/* At the level of an error. */
rx_finding rx_order_finding(rx_arena *arena, const rx_resolution *resolution);
/* What becomes of the other groups if a request of group `first` is served first. */
const char *rx_order_outcome(rx_arena *arena, const rx_resolution *resolution, size_t first);
/* It has a place, but no file. */
rx_diagnostic rx_diagnostic_order(rx_arena *arena, const rx_resolution *resolution,
                                  const rx_finding *finding);

#endif
