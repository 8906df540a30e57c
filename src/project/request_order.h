/* Follows where each `auto` sends the requests of a run, and finds whether their order matters. */
#ifndef RX_PROJECT_REQUEST_ORDER_H
#define RX_PROJECT_REQUEST_ORDER_H

#include "check/outcome.h"
#include "check/resolution.h"
#include "project/files.h"

typedef struct rx_auto_requests rx_auto_requests;

/* Zeroed, it is ready. It lives in the project's arena. */
typedef RX_VECTOR(rx_auto_requests *) rx_request_order;

/* Takes note of a whole constraint; any other outcome is passed over. */
void rx_note_request(rx_request_order *order, const rx_project_file *file,
                     const rx_outcome *outcome);

typedef struct {
    rx_resolutions resolutions;
    rx_findings findings; /* also those that a lock holds */
    bool fails;           /* by the settings of the first file that had the target */
} rx_order_summary;

rx_order_summary rx_sum_up_requests(const rx_request_order *order, rx_project *project);

#endif
