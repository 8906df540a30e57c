/* Follows one request through a server: its own checks, and its choice of a backend. */
#ifndef RX_SERVER_ROUTE_H
#define RX_SERVER_ROUTE_H

#include "regex/analysis/analyze.h"
#include "regex/automata/search.h"
#include "server/release.h"

/* For any target, with or without a server. The result lives in `arena`, and borrows from the
 * request. */
rx_route rx_route_request(rx_arena *arena, const rx_request *request, const rx_dialect *target,
                          rx_deployment deployment);

/* The way of a tag of that `form` that the server of `target` makes, whatever it holds. */
rx_route rx_route_tag(rx_arena *arena, rx_request_form form, const rx_dialect *target,
                      rx_deployment deployment);
/* That of one constraint within it, which none of the server's checks sees. `tag` is accepted. */
rx_route rx_route_in_tag(rx_arena *arena, const rx_request *request, const rx_route *tag);

/* Whether the pattern can spell a special token of the deployment's tokenizer of which `backend`
 * is not told. If so, fills `finding`, which lives in `arena`. */
bool rx_spells_special_token(rx_arena *arena, const rx_query *query, const rx_dialect *backend,
                             rx_deployment deployment, rx_finding *finding);
/* Likewise, whether tokens for parts of a character can join into one that the pattern forbids. */
rx_presence rx_joins_split_character(rx_arena *arena, const rx_query *query,
                                     const rx_dialect *backend, rx_deployment deployment,
                                     rx_finding *finding);

#endif
