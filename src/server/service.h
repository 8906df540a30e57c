/* What a hosted API makes of a constraint, and of a whole request. It reads the schemas and tools
 * of any API's request as if they were sent in its own. */
#ifndef RX_SERVER_SERVICE_H
#define RX_SERVER_SERVICE_H

#include "server/request.h"

/* `target` has a `service`. The backend of the route is its dialect for the mode of the request.
 * Results live in `arena`, and borrow from the arguments. */
rx_route rx_route_to_service(rx_arena *arena, const rx_request *request, const rx_dialect *target,
                             rx_deployment deployment);
/* For the first limit that only the members of `body` together pass; without a rule if none is. */
rx_finding rx_check_service_request(rx_arena *arena, const rx_body *body, const rx_dialect *target);
/* The warning for a tool outside a request, if it is the first of its file that is one too many,
 * or if `repeated`, which may be empty, is its name and that of an earlier one. */
rx_finding rx_check_listed_tools(rx_arena *arena, size_t count, rx_text repeated,
                                 const rx_dialect *target);

#endif
