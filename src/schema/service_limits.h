/* Counts what the limits of a hosted API are about. */
#ifndef RX_SCHEMA_SERVICE_LIMITS_H
#define RX_SCHEMA_SERVICE_LIMITS_H

#include "schema/graph.h"

/* By rx_limited. */
typedef struct {
    size_t of[RX_LIMIT_DEPTH + 1];
} rx_schema_sums;

/* Of `schema`, its definitions and all that it refers to, each counted once. */
rx_schema_sums rx_sum_schema(const rx_schema *schema);
/* Says that `holder`, such as "this schema", has `count` of what `limit` is about. In `arena`. */
const char *rx_describe_excess(rx_arena *arena, const rx_limit *limit, const char *holder,
                               size_t count);

#endif
