/* One HTTP request, on a connection of its own. */
#ifndef RX_VERIFY_REPLAY_HTTP_H
#define RX_VERIFY_REPLAY_HTTP_H

#include <signal.h>

#include "dialect/replay_rules.h"
#include "verify/replay/libcurl.h"
#include "verify/replay/secrets.h"

/* address.c */
/* A string is NULL where the URL has no such part. */
typedef struct {
    const char *root;  /* the scheme, host and any path before the API's; no final slash */
    const char *api;   /* `root` and the path under which /models and /chat/completions lie */
    const char *query; /* as written */
    const char *user, *password;
    bool is_private; /* it is https, or stays on this machine */
    rx_secrets secrets;
} rx_address;

/* Returns NULL, or what is wrong with `url`, without quoting it. `service` may be NULL. */
const char *rx_parse_address(rx_arena *arena, const rx_libcurl *curl, const char *url,
                             const rx_hosted_api *service, rx_address *address);

typedef struct rx_endpoint {
    const rx_libcurl *curl;
    rx_address address;
    const rx_hosted_api *service; /* NULL unless it is a hosted API */
    const char *api_key;          /* may be NULL; it is sent instead of the address's credentials */
    double seconds;
    const volatile sig_atomic_t *cancelled;
} rx_endpoint;

typedef enum { RX_HTTP_WHOLE, RX_HTTP_BROKEN, RX_HTTP_TIMEOUT, RX_HTTP_CANCELLED } rx_http_end;

typedef struct {
    rx_http_end end;
    const char *cause; /* NULL if it is whole */
    long status;       /* 0 if none came */
    rx_text body;      /* as far as it came */
} rx_http_reply;

/* Posts the JSON text `body` to `url`, or gets it if `body` is NULL. The reply lives in `arena`. */
rx_http_reply rx_http_request(const rx_endpoint *endpoint, rx_arena *arena, const char *url,
                              const rx_text *body);

#endif
