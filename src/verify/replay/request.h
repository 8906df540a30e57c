/* The request that carries a prompt with its constraint, in the protocol of the server. */
#ifndef RX_VERIFY_REPLAY_REQUEST_H
#define RX_VERIFY_REPLAY_REQUEST_H

#include "verify/replay/chat.h"
#include "verify/replay/exchange.h"

/* `model` and `extra` are sent as they are; `record` has them with their secrets hidden. */
typedef struct {
    const rx_record *record;
    const rx_hosted_api *service; /* NULL unless it is a hosted API */
    const char *model;
    const rx_extra_body *extra;
} rx_request_settings;

/* `subject` must have a field. The result lives in `arena`. */
rx_post rx_write_request(rx_arena *arena, const rx_request_settings *settings,
                         const rx_replayed *subject, rx_text prompt);

#endif
