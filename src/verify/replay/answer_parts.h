/* Takes the output, the reasoning and the end of an answer from the objects of each protocol. */
#ifndef RX_VERIFY_REPLAY_ANSWER_PARTS_H
#define RX_VERIFY_REPLAY_ANSWER_PARTS_H

#include "verify/replay/exchange.h"

/* NULL unless `text`, which may be any bytes, is one JSON object. */
const rx_value *rx_read_object(rx_arena *arena, rx_text text);
/* A copy of the string `key` in `object`, which may be NULL; NULL if there is none. */
const char *rx_string_member(rx_arena *arena, const rx_value *object, const char *key);
/* NULL unless `list`, which may be NULL, is a list that has one. */
const rx_value *rx_first_item(const rx_value *list);

/* An answer as far as it has been read. Whoever starts one frees its buffers. */
typedef struct {
    rx_arena *arena;
    const rx_hosted_api *service; /* NULL unless it is a hosted API */
    bool calls_tool;              /* so the output is the arguments of the first call */
    rx_exchange exchange;
    rx_buffer output, reasoning;
    size_t call_count;
    const char *error; /* the first that the server reported, or that we found in its stream */
    long error_status; /* 0 unless that error has one */
    bool has_output, is_understood, is_declined, is_done;
} rx_assembly;

/* `object` is a whole answer or an event of a stream, and no error. Nothing of it is kept. */
void rx_take_part(rx_assembly *answer, const rx_value *object, bool is_event);

#endif
