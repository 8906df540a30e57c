/* A server's own checks on the keywords of a schema. */
#ifndef RX_SERVER_CHECKS_H
#define RX_SERVER_CHECKS_H

#include "dialect/condition.h"
#include "schema/keyword_support.h"

bool rx_holds_anywhere(const rx_condition *condition, const rx_schema_query *query);
/* Puts the refusals of the server of `backend` first in `support`, in place of what that says of
 * the same keywords. */
void rx_add_refusals(rx_arena *arena, const rx_schema_query *query, const rx_dialect *backend,
                     rx_keyword_support *support);

#endif
