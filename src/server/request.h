/* A constraint as a server gets it, and what becomes of it there. */
#ifndef RX_SERVER_REQUEST_H
#define RX_SERVER_REQUEST_H

#include "dialect/server.h"
#include "schema/keyword_support.h"

typedef enum {
    RX_CONSTRAINT_REGEX,
    RX_CONSTRAINT_SCHEMA,
    RX_CONSTRAINT_CHOICE,
    RX_CONSTRAINT_JSON_OBJECT,
    RX_CONSTRAINT_GRAMMAR, /* Lark or EBNF */
    RX_CONSTRAINT_STRUCTURAL_TAG,
} rx_constraint_kind;

typedef struct {
    rx_constraint_kind kind;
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

#endif
