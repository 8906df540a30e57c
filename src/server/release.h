/* A server's release: its backends, and the steps of its `auto`. */
#ifndef RX_SERVER_RELEASE_H
#define RX_SERVER_RELEASE_H

#include "server/request.h"

/* `target` has a server. */
const rx_auto_steps *rx_steps_of(const rx_dialect *target, rx_deployment deployment);
const rx_dialect *rx_backend_of_step(const rx_dialect *target, const rx_auto_step *step);

/* Whether `target` is a server's `auto`, which reads no pattern itself. */
bool rx_is_auto(const rx_dialect *target);
/* What an `auto` resolves to when nothing speaks against it; any other target is itself. */
const rx_dialect *rx_first_choice(const rx_dialect *target, rx_deployment deployment);
/* The backends behind the server of `target`, the server's favourite first; none without a server.
 * Sets `*count`. */
const rx_dialect *const *rx_server_backends(const rx_dialect *target, size_t *count);
/* The first of those that takes the tags that a server makes; `target` itself if none does. */
const rx_dialect *rx_tag_backend(const rx_dialect *target);
/* The server's flag that selects `backend`, which has a server; in `arena`. */
const char *rx_server_flag(rx_arena *arena, const rx_dialect *backend);
/* Whether the release of `target` keeps the backend of the first request that it serves. If not, as
 * in vLLM 0.35, it runs them side by side, and requests that resolve to several are no fault. */
bool rx_order_matters(const rx_dialect *target);
/* What becomes of a request for `later` in that release, once one for `first` has been served. A
 * clause without a full stop, in `arena`. */
const char *rx_order_effect(rx_arena *arena, const rx_dialect *first, const rx_dialect *later);

#endif
