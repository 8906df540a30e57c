/* Takes a whole request through a server, which compiles at most one constraint for all of it. */
#ifndef RX_SERVER_PLAN_H
#define RX_SERVER_PLAN_H

#include "server/calls.h"
#include "server/made_schemas.h"

typedef struct {
    const rx_body *body;
    const rx_dialect *target;
    const rx_server *server; /* may be NULL */
    rx_deployment deployment;
    rx_call_rules rules; /* without a `kind` if each tool is taken as a plain schema */
    const rx_body_field *answer;
    bool discards_answer, tags_answer;
    bool checks_tools; /* the server's `tool_schemas` apply in this API */
    bool drops_answer; /* for no other constraint, so `answer` is NULL */
    /* NULL unless the tools are compiled together. */
    const rx_dialect *backend;
    const char *fallback_reason;
    rx_call_list list;
    rx_schema_graph *definitions; /* of that list; may be NULL */
    size_t *borrowed;             /* the keywords that tools have taken from one another so far */
    bool is_refused;
    bool runs_unconstrained; /* so the server answers, though the backend has refused */
    bool is_malformed;       /* it is refused before any schema is read */
    rx_finding refusal;      /* for the members that have no reason of their own */
    rx_findings findings;
} rx_plan;

/* For any target, with or without a server. `body` is NULL for a tool outside a request, which is
 * judged alone. Every result here lives in `arena`, and borrows from the arguments. */
const rx_plan *rx_plan_request(rx_arena *arena, const rx_body *body, const rx_dialect *target,
                               rx_deployment deployment);

/* The part of a tool's request that a tag compiles. */
rx_request rx_held_part(rx_arena *arena, rx_request request, rx_held held);
/* The route of a constraint by itself, or in a tag by itself. */
rx_route rx_route_alone(rx_arena *arena, const rx_plan *plan, const rx_request *request,
                        bool in_tag);
/* That of one tool of the list of calls, which may refer to what only another defines. */
rx_route rx_route_listed(rx_arena *arena, const rx_plan *plan, rx_request request,
                         const rx_dialect *backend);

#endif
