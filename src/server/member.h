/* What becomes of one constraint of a whole request. */
#ifndef RX_SERVER_MEMBER_H
#define RX_SERVER_MEMBER_H

#include "server/plan.h"

/* The result lives in `arena`, and borrows from the plan and the request. A finding about the whole
 * request is in the route of each member, with the same place. */
rx_route rx_route_member(rx_arena *arena, const rx_plan *plan, const rx_request *request);

#endif
