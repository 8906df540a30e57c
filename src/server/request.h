/* A constraint as a server gets it, and what becomes of it there. */
#ifndef RX_SERVER_REQUEST_H
#define RX_SERVER_REQUEST_H

#include "grammar/analyze.h"
#include "schema/keyword_support.h"
#include "sdk/transform.h"
#include "server/body.h"
#include "server/deployment.h"

/* How code is seen to send a model. Without any, it is taken to go through a helper. */
enum {
    RX_USE_RAW = 1,        /* its schema is taken, as by model_json_schema() */
    RX_USE_LOOSE_TOOL = 2, /* the same, for a tool that is not strict */
    RX_USE_HELPER = 4
};
typedef unsigned rx_model_uses;

typedef struct {
    rx_constraint_kind kind;
    rx_text field; /* the key that announced it, such as "extra_body.regex"; may be empty */
    rx_text text;  /* of a regex or a grammar; NULL data if it is not known */
    rx_schema_query schema;   /* of a schema; of a tag or a choice, `schema` may be its value */
    rx_grammar_query grammar; /* of a grammar or a tag; without a value if it is not known */
    bool is_answer;         /* the schema is that of the whole answer, and not of a tool's input */
    bool is_of_custom_tool; /* a grammar or a regex for the text that a tool is given */
    /* For a hosted API, which tells these apart. */
    bool is_of_tool;
    rx_text key;            /* `field` without the map around it */
    rx_text name;           /* of the tool or the response format; may be empty */
    rx_strictness strict;   /* as is said beside the schema */
    bool has_checked_tools; /* it is made of tools whose types the server has rewritten */
    bool is_model;          /* it was worked out from code in `language` */
    rx_sdk language;
    rx_model_uses uses;
    /* A backend that is known to accept all its patterns, which saves reading them; may be NULL. */
    const rx_dialect *accepted_by;
    /* Its part in a whole request; both are NULL if it has none. */
    const rx_tool *tool;
    const rx_body_field *member;
} rx_request;

typedef struct {
    /* What judges the request's patterns: the target itself, or what its `auto` resolves to. */
    const rx_dialect *backend;
    /* Why `auto` passed over its first choice; NULL if it did not. */
    const char *fallback_reason;
    /* False if the server or the backend refuses the request. */
    bool is_accepted;
    const char *refusal; /* if so, a clause that says why; may be NULL */
    /* The server does not read it, or compiles another constraint of the request in its place. */
    bool is_unconstrained;
    bool is_routed; /* even so, its request goes to `backend` */
    bool is_idle;   /* it would be so, were the request not refused for another reason */
    bool is_in_tag; /* so the server's checks of keywords are skipped */
    bool is_in_refused_grammar; /* so the backend never gets to it */
    bool is_unused;             /* it stands in a rule that makes no difference to the backend */
    bool is_partly_held;        /* only a part of its schema is compiled */
    bool is_other_syntax;       /* its output is not JSON, or is not known to be */
    bool is_narrowed;           /* the server has closed its objects */
    bool runs_unconstrained; /* its grammar does not parse, and the server answers all the same */
    const char *assumed_parser; /* for a tool, if the deployment names none */
    /* For a schema: on `backend`, with the server's own refusals among its keywords. */
    rx_keyword_support support;
    const rx_sent_schema *sent;         /* NULL unless the helper of an SDK was given the schema */
    const rx_grammar_analysis *grammar; /* on `backend`; NULL if none got that far */
    /* About the request as a whole, such as a field that is ignored. Their spans are empty, and
     * those about more than this constraint have a place. */
    RX_VECTOR(rx_finding) findings;
} rx_route;

#endif
