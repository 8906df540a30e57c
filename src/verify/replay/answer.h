/* Reads what an OpenAI-compatible server sent: one JSON object, or a stream of events. */
#ifndef RX_VERIFY_REPLAY_ANSWER_H
#define RX_VERIFY_REPLAY_ANSWER_H

#include "verify/replay/exchange.h"
#include "verify/replay/http.h"

/* NULL unless `text`, which may be any bytes, is one JSON object. */
const rx_value *rx_read_object(rx_arena *arena, rx_text text);
/* A copy of the string `key` in `object`, which may be NULL; NULL if there is none. */
const char *rx_string_member(rx_arena *arena, const rx_value *object, const char *key);
/* NULL unless `list`, which may be NULL, is a list that has one. */
const rx_value *rx_first_item(const rx_value *list);

/* The texts are as the server gave them, so they may be long and hold secrets. */
rx_exchange rx_read_answer(rx_arena *arena, const rx_http_reply *reply);

#endif
