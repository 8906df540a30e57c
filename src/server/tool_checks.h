/* What a server does with the schema of every tool, before it decides whether to compile it. */
#ifndef RX_SERVER_TOOL_CHECKS_H
#define RX_SERVER_TOOL_CHECKS_H

#include "dialect/server.h"

/* NULL, or a clause that says why the server refuses a request with this tool; in `arena`. `schema`
 * may be NULL. */
const char *rx_tool_refusal(rx_arena *arena, const rx_hosting *hosting, const rx_value *schema);

#endif
