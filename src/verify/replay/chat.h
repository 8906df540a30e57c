/* The prompts, and what a user adds to each request. No prompt quotes the
 * constraint, so that a model is unlikely to meet it unless the server enforces it. */
#ifndef RX_VERIFY_REPLAY_CHAT_H
#define RX_VERIFY_REPLAY_CHAT_H

#include "document/value.h"
#include "verify/replay/record.h"

/* extra_body.c */
/* A zeroed one adds nothing. */
typedef struct {
    const char *json; /* one object without white space; NULL if it has no field */
    const rx_value *fields;
    double temperature; /* 0 unless it is given; so is the seed */
    size_t seed;
} rx_extra_body;

/* Reads `json`, which may be NULL and must outlive `extra`. Returns NULL, or why it is refused: it
 * is no object, or has a field that would replace the constraint, the prompt or an option. The
 * cause quotes no value. */
const char *rx_read_extra_body(rx_arena *arena, const char *json, bool streams,
                               rx_extra_body *extra);
/* Returns NULL, or that it sets a field in which the server takes constraints. Of a hosted API's
 * settings, which share an object with the constraint, it may set the others. */
const char *rx_check_extra_body(rx_arena *arena, const rx_extra_body *extra,
                                const rx_replay_rules *rules);

/* Adds the ordinary and the long trial. `request` is the owner's prompt, and may be NULL. */
void rx_add_plain_trials(rx_arena *arena, rx_replayed *subject, const rx_value *request);
/* Adds a trial that asks for the witness, unless there is one. `pointer` leads to the keyword that
 * it is about, `is_of_part` is as in a trial, and `prediction` is the index of the one that it
 * belongs to. */
void rx_add_witness_trial(rx_arena *arena, rx_replayed *subject, const rx_witness *witness,
                          rx_text pointer, bool is_of_part, size_t prediction);

#endif
