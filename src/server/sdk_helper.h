/* Which SDK's helper a schema goes through on its way to a service. */
#ifndef RX_SERVER_SDK_HELPER_H
#define RX_SERVER_SDK_HELPER_H

#include "server/request.h"

/* The query for the schema that is sent, without one if the helper raises or that is not known.
 * Sets the route's `sent`, and may change the mode of its backend. Results live in `arena`. */
rx_schema_query rx_pass_through_helper(rx_arena *arena, const rx_request *request,
                                       rx_deployment deployment, rx_route *route);
/* Adds what is to be said of helpers to a route whose support is that for the schema sent. */
void rx_tell_of_helper(rx_arena *arena, const rx_request *request, rx_deployment deployment,
                       rx_route *route);

#endif
