/* The prompts, and the request that carries one with its constraint. No prompt quotes the
 * constraint, so that a model is unlikely to meet it unless the server enforces it. */
#ifndef RX_VERIFY_REPLAY_CHAT_H
#define RX_VERIFY_REPLAY_CHAT_H

#include "verify/replay/extra_body.h"
#include "verify/replay/record.h"

/* What is sent as it is, while a record has it with its secrets hidden. */
typedef struct {
    const char *model;
    rx_extra_body extra;
} rx_chat_settings;

/* Adds the ordinary and the long trial. `request` is the owner's prompt, and may be NULL. */
void rx_add_plain_trials(rx_arena *arena, rx_subject *subject, const rx_value *request);
/* Adds a trial that asks for the witness, unless there is one. `pointer` leads to the keyword that
 * it is about, and `prediction` is the index of the one that it belongs to. */
void rx_add_witness_trial(rx_arena *arena, rx_subject *subject, const rx_witness *witness,
                          rx_text pointer, size_t prediction);
/* The member of the request that holds the constraint. */
const char *rx_chat_field(const rx_record *record, rx_constraint_kind kind);
rx_text rx_chat_request(rx_arena *arena, const rx_record *record, const rx_chat_settings *settings,
                        const rx_subject *subject, const rx_trial *trial);

#endif
