/* Says what becomes of each keyword of a schema that an SDK's helper changes on its way. */
#ifndef RX_SDK_FINDINGS_H
#define RX_SDK_FINDINGS_H

#include "schema/keyword_list.h"
#include "sdk/transform.h"

/* Adds the helper's findings, at the author's keywords in `query`, to `support`: that of `backend`
 * for the schema that is sent, or an empty one if there is none. They live in `arena`. */
void rx_add_sdk_findings(rx_arena *arena, const rx_schema_query *query, const rx_dialect *backend,
                         const rx_sent_schema *sent, rx_keyword_support *support);

/* For a schema that is sent as it is, a note on what the helper would take out. Its `rule` is NULL
 * if that is nothing. */
rx_finding rx_note_of_helper(rx_arena *arena, const rx_schema_query *query,
                             const rx_sdk_rules *rules);

#endif
