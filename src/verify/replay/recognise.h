/* Finds the profile of a running server, and so the fields in which it takes constraints. */
#ifndef RX_VERIFY_REPLAY_RECOGNISE_H
#define RX_VERIFY_REPLAY_RECOGNISE_H

#include "dialect/registry.h"
#include "verify/replay/exchange.h"

/* A string is NULL where it is not known. */
typedef struct {
    const char *name, *product; /* of its profile */
    const char *version;        /* as it gives it, with secrets hidden */
    const char *target;         /* what to predict for, as a user would write it */
    rx_replay_rules rules;      /* `fields` are those of its release */
    bool is_older;              /* so they are the profile's `older_fields` */
} rx_live_server;

/* NULL unless it is a hosted API. */
static inline const rx_hosted_api *rx_hosted_api_of(const rx_live_server *server) {
    return server->rules.service.path ? &server->rules.service : NULL;
}

/* Asks the server for its version, at the paths of the profiles that its models' owner leaves open.
 * `raw_owner` may be NULL. The result lives in `arena` and the registry. */
rx_live_server rx_recognise_server(const rx_endpoint *endpoint, rx_arena *arena,
                                   const rx_registry *registry, const char *raw_owner);

#endif
