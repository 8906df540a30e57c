/* Makes the request that would carry a constraint. */
#ifndef RX_CHECK_REQUEST_H
#define RX_CHECK_REQUEST_H

#include "extract/constraint.h"
#include "server/route.h"

/* Its schema has no source yet. A lone pattern of a schema gets the least schema that can hold it,
 * and `*holder` is set to the object with its keyword. */
rx_request rx_request_for(rx_arena *arena, const rx_constraint *constraint,
                          const rx_value **holder);

#endif
