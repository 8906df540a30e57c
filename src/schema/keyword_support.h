/* Says what a backend does with each keyword of a whole schema. */
#ifndef RX_SCHEMA_KEYWORD_SUPPORT_H
#define RX_SCHEMA_KEYWORD_SUPPORT_H

#include "schema/graph.h"
#include "schema/keyword_list.h"

/* A target without rules for keywords, such as a source dialect, enforces them all. A server's own
 * checks are not applied. The result lives in `arena`, and borrows from the schema. */
rx_keyword_support rx_find_keyword_support(rx_arena *arena, const rx_schema_query *query,
                                           const rx_dialect *target);

/* Whether the backend never reads `keyword` ("pattern" or "patternProperties") of the object
 * `schema`, because it ignores that keyword or one on the way to it. False for a definition that
 * nothing refers to. */
bool rx_support_ignores(const rx_keyword_support *support, const rx_value *schema,
                        const char *keyword);

#endif
