/* Follows one request through a server: its own checks, and its choice of a backend. */
#ifndef RX_SERVER_ROUTE_H
#define RX_SERVER_ROUTE_H

#include "dialect/server.h"
#include "regex/analysis/analyze.h"
#include "schema/keyword_support.h"

typedef enum {
    RX_REQUEST_REGEX,
    RX_REQUEST_SCHEMA,
    RX_REQUEST_CHOICE,
    RX_REQUEST_JSON_OBJECT,
    RX_REQUEST_GRAMMAR, /* Lark or EBNF */
    RX_REQUEST_STRUCTURAL_TAG,
} rx_request_kind;

typedef struct {
    rx_request_kind kind;
    rx_text field;          /* the key that announced it, such as "guided_json"; may be empty */
    rx_text text;           /* of a regex or a grammar; NULL data if it is not known */
    rx_schema_query schema; /* of a schema; for a structural tag, `schema` may be its map */
    bool is_answer;         /* the schema is that of the whole answer, and not of a tool's input */
    /* A backend that is known to accept all its patterns, which saves reading them; may be NULL. */
    const rx_dialect *accepted_by;
} rx_request;

typedef enum { RX_AUTO_AS_RELEASED, RX_AUTO_FIXED } rx_auto_policy;

typedef struct {
    rx_auto_policy policy;
    rx_tokenizer tokenizer;
} rx_deployment;

typedef struct {
    /* What judges the request's patterns: the target itself, or what its `auto` resolves to. */
    const rx_dialect *backend;
    /* Why `auto` passed over its first choice; NULL if it did not. */
    const char *fallback_reason;
    /* False if the server or the backend refuses the request. A grammar is taken to compile. */
    bool is_accepted;
    /* The release does not read `field`, so the request runs without a constraint, and takes no
     * part in the routing. */
    bool is_unconstrained;
    /* For a schema: on `backend`, with the server's own refusals among its keywords. */
    rx_keyword_support support;
    /* About the request as a whole, such as a field that is ignored. Their spans are empty. */
    RX_VECTOR(rx_finding) findings;
} rx_route;

/* For any target, with or without a server. The result lives in `arena`, and borrows from the
 * request. */
rx_route rx_route_request(rx_arena *arena, const rx_request *request, const rx_dialect *target,
                          rx_deployment deployment);

/* Whether `target` is a server's `auto`, which reads no pattern itself. */
bool rx_is_auto(const rx_dialect *target);
/* What an `auto` resolves to when nothing speaks against it; any other target is itself. */
const rx_dialect *rx_first_choice(const rx_dialect *target, rx_deployment deployment);
/* The backends behind the server of `target`, the server's favourite first; none without a server.
 * Sets `*count`. */
const rx_dialect *const *rx_server_backends(const rx_dialect *target, size_t *count);
/* The server's flag that selects `backend`, which has a server; in `arena`. */
const char *rx_server_flag(rx_arena *arena, const rx_dialect *backend);
/* Whether the release of `target` keeps the backend of the first request that it serves. If not, as
 * in vLLM 0.35, it runs them side by side, and requests that resolve to several are no fault. */
bool rx_order_matters(const rx_dialect *target);
/* What becomes of a request for `later` in that release, once one for `first` has been served. A
 * clause without a full stop, in `arena`. */
const char *rx_order_effect(rx_arena *arena, const rx_dialect *first, const rx_dialect *later);

/* Whether the pattern can spell a special token of the deployment's tokenizer of which `backend`
 * is not told. If so, fills `finding`, which lives in `arena`. */
bool rx_spells_special_token(rx_arena *arena, const rx_query *query, const rx_dialect *backend,
                             rx_deployment deployment, rx_finding *finding);

#endif
