/* Sends one constrained request to a server or a hosted API, and says how far it got. Nothing
 * is ever sent twice, no redirect is followed, and no proxy is used. Every text of the server
 * comes out with its secrets hidden, but for those named `raw_`, which are never shown or saved. */
#ifndef RX_VERIFY_REPLAY_EXCHANGE_H
#define RX_VERIFY_REPLAY_EXCHANGE_H

#include <signal.h>

#include "verify/replay/record.h"

typedef struct rx_endpoint rx_endpoint;

/* Loads libcurl, and contacts nothing. `url` is the server, with or without /v1 or
 * /v1/chat/completions, and may hold credentials. `service` and `api_key` may be NULL. A request
 * ends after `seconds`, or once `*cancelled` is set. On failure returns NULL and sets `*error`,
 * which holds no credentials. Both live in `arena`. */
rx_endpoint *rx_endpoint_open(rx_arena *arena, const char *url, const rx_hosted_api *service,
                              const char *api_key, double seconds,
                              const volatile sig_atomic_t *cancelled, const char **error);
/* Without credentials, a query or a fragment. */
const char *rx_endpoint_url(const rx_endpoint *endpoint);
/* A copy of `text` with "[hidden]" for the key and the URL's credentials. NULL stays NULL. */
const char *rx_endpoint_hide_string(const rx_endpoint *endpoint, rx_arena *arena, const char *text);

/* Strings are NULL where the server does not say. */
typedef struct {
    const char *failure; /* why it cannot be used at all: no answer, a 401 or a redirect */
    bool wants_key;
    const char *owner, *raw_owner; /* of its first model */
    RX_VECTOR(const char *) raw_models;
} rx_server_facts;

rx_server_facts rx_endpoint_describe(rx_endpoint *endpoint, rx_arena *arena);

typedef struct {
    const char *version, *backend;
} rx_server_build;

/* Asks at the path of `identity`, and keeps nothing else of the reply. */
rx_server_build rx_endpoint_build(const rx_endpoint *endpoint, rx_arena *arena,
                                  const rx_server_identity *identity);

typedef struct {
    rx_trial_outcome end; /* nothing has been validated yet */
    bool bars_all;        /* a hosted API refuses the key, the account, the model or the path */
    long status; /* of HTTP, or of the error that came in place of the answer; 0 if none came */
    /* Whether the answer began. The status 200 of a stream comes before the server decides. */
    bool is_accepted;
    /* Unless it completed, the server's words or ours: one line, without the key or credentials. */
    const char *message;
    const char *finish_reason; /* may be NULL */
    /* Assembled, as far as they came. The data is NULL if none did. */
    rx_text output, reasoning;
    rx_text raw_output;       /* for the validators; empty if none came */
    size_t completion_tokens; /* 0 if the server does not say */
} rx_exchange;

typedef struct {
    const char *path; /* below the API's */
    rx_text body;
    bool calls_tool; /* so the output is the arguments of the first call */
} rx_post;

/* The result lives in `arena`. */
rx_exchange rx_endpoint_complete(rx_endpoint *endpoint, rx_arena *arena,
                                 const rx_replay_rules *rules, rx_post post);

#endif
