/* The parts of --format json that are about the requests of a run together. */
#ifndef RX_REPORT_JSON_DEPLOYMENT_H
#define RX_REPORT_JSON_DEPLOYMENT_H

#include "report/json_frame.h"

/* The members of an order-dependence finding, from its place on. */
void rx_json_order_members(rx_buffer *out, const rx_finding *finding);
/* "recommendation", if there is one. */
void rx_json_ranking_member(rx_buffer *out, const rx_backend_ranking *ranking);

#endif
