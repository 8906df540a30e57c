/* Which fields of a whole request a server reads, and for which it refuses the request. */
#ifndef RX_SERVER_FIELDS_H
#define RX_SERVER_FIELDS_H

#include "server/request.h"

/* `server` may be NULL, and then reads all but a misspelt field. */
bool rx_reads_field(const rx_server *server, const rx_body *body, const rx_body_field *field);
/* The constraint on the answer that counts; NULL if the server reads none. */
const rx_body_field *rx_answer_field(const rx_server *server, const rx_body *body);
/* The finding that a field is not read. It has its place, and lives in `arena`. */
rx_finding rx_unread_field(rx_arena *arena, const rx_server *server, const rx_body *body,
                           const rx_body_field *field);
/* Likewise for the first check that refuses the request; it has no rule if there is none. */
rx_finding rx_check_fields(rx_arena *arena, const rx_server *server, const rx_body *body,
                           rx_calls calls);

#endif
