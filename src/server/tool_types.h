/* A server may decode a tool's schema into types of its own, which hold only some keywords. */
#ifndef RX_SERVER_TOOL_TYPES_H
#define RX_SERVER_TOOL_TYPES_H

#include "dialect/server.h"
#include "result/finding.h"

typedef struct {
    const rx_value *refused; /* NULL, or the key or the schema that does not fit its type */
    rx_strings dropped;      /* the assertions that are lost, each once */
} rx_decoded_tool;

/* Zeroed if the server has no such types, or `schema` is NULL. Results live in `arena`. */
rx_decoded_tool rx_decode_tool(rx_arena *arena, const rx_tool_rules *rules, const rx_value *schema);
rx_finding rx_dropped_keywords(rx_arena *arena, const rx_server *server, rx_strings dropped);
const char *rx_why_undecodable(rx_arena *arena, const rx_value *refused);

#endif
