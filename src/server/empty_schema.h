/* The schema of an answer that allows every JSON value. */
#ifndef RX_SERVER_EMPTY_SCHEMA_H
#define RX_SERVER_EMPTY_SCHEMA_H

#include "server/request.h"

/* Adds a finding to the accepted `route` if the schema of `request` is one. */
void rx_check_empty_schema(rx_arena *arena, const rx_request *request, rx_route *route);

#endif
