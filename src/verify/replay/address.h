/* A server's URL, taken apart into what may be shown and what may not. */
#ifndef RX_VERIFY_REPLAY_ADDRESS_H
#define RX_VERIFY_REPLAY_ADDRESS_H

#include "verify/replay/libcurl.h"
#include "verify/replay/secrets.h"

/* A string is NULL where the URL has no such part. */
typedef struct {
    const char *root;  /* the scheme, host and any path before the API's; no final slash */
    const char *api;   /* `root` and the path under which /models and /chat/completions lie */
    const char *query; /* as written */
    const char *user, *password;
    rx_secrets secrets;
} rx_address;

/* Returns NULL, or what is wrong with `url`, without quoting it. */
const char *rx_parse_address(rx_arena *arena, const rx_libcurl *curl, const char *url,
                             rx_address *address);

#endif
