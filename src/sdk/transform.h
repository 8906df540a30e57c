/* Works out the schema that the helper of an SDK sends for the one that it is given. */
#ifndef RX_SDK_TRANSFORM_H
#define RX_SDK_TRANSFORM_H

#include "sdk/sent_schema.h"

/* The result lives in `arena`, and borrows from the schema. */
rx_sent_schema rx_transform_schema(rx_arena *arena, const rx_sdk_rules *rules,
                                   const rx_schema_query *query, bool is_model);

#endif
