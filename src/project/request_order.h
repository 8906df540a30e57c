/* Follows where each `auto` sends the requests of a run, and reports if the order matters. */
#ifndef RX_PROJECT_REQUEST_ORDER_H
#define RX_PROJECT_REQUEST_ORDER_H

#include "cli/run.h"

typedef struct rx_auto_ledger rx_auto_ledger;

/* Zeroed, it is ready. It lives in the run's arena. */
typedef RX_VECTOR(rx_auto_ledger *) rx_order_ledger;

void rx_order_note(rx_order_ledger *ledger, rx_run *run, const rx_constraint_outcome *outcome);
/* Gives the run's report its resolutions, and their findings. */
void rx_order_report(const rx_order_ledger *ledger, rx_run *run);

#endif
