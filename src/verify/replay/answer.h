/* Reads what a server sent: one JSON object, or a stream of events. */
#ifndef RX_VERIFY_REPLAY_ANSWER_H
#define RX_VERIFY_REPLAY_ANSWER_H

#include "verify/replay/exchange.h"
#include "verify/replay/http.h"

/* The texts are as the server gave them, so they may be long and hold secrets. `service` may be
 * NULL. */
rx_exchange rx_read_answer(rx_arena *arena, const rx_http_reply *reply,
                           const rx_hosted_api *service, bool calls_tool);

#endif
