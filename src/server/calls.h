/* Decides how a server constrains calls to the tools of a request, and says why it does not. */
#ifndef RX_SERVER_CALLS_H
#define RX_SERVER_CALLS_H

#include "server/request.h"

typedef struct {
    const rx_server *server;
    const char *parser;
    const rx_parser_kind *kind;
    rx_tool_choice choice; /* neither unstated nor null */
    rx_strict_level level;
    rx_calls calls;
    rx_request_form tag_form; /* of a tag, if one is made; it may be an EBNF grammar */
    const char *why_free;     /* if `calls` is RX_CALLS_FREE: a clause, and never NULL */
    bool prevents_calls;      /* all output is held to the constraint on the answer */
} rx_call_rules;

/* `server` has parsers. `body` is NULL for a tool outside a request; that, or one whose choice is
 * not known, gets the constraint that a call to it would. The texts live in `arena`. */
rx_call_rules rx_decide_calls(rx_arena *arena, const rx_server *server, const rx_body *body,
                              bool has_answer, rx_deployment deployment);
/* How much of the schema of `tool` is compiled. `tool` is NULL if `body` is. */
rx_held rx_held_of(const rx_call_rules *rules, const rx_body *body, const rx_tool *tool);
/* The finding that `held` is not all. All tools with the same cause get the same. */
rx_finding rx_loose_tool(rx_arena *arena, const rx_call_rules *rules, const rx_body *body,
                         const rx_tool *tool, rx_held held);

#endif
