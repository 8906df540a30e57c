/* Sends one trial, once, and judges what comes back. */
#ifndef RX_VERIFY_REPLAY_TRIAL_H
#define RX_VERIFY_REPLAY_TRIAL_H

#include "verify/probe/probe.h"
#include "verify/replay/chat.h"
#include "verify/replay/connection.h"

typedef struct {
    rx_arena *arena; /* that of the record */
    const rx_record *record;
    rx_extra_body extra;
    rx_connection connection;
    rx_probe *probe;
    const char *validate; /* the business rule; may be NULL */
    const volatile sig_atomic_t *cancelled;

    const char *barred; /* NULL, or why a hosted API will serve no trial */
    /* Private: the last refusal that was shown to be about the schema. */
    const char *refusal;
    const rx_replay_field *refused_field;
} rx_trial_runner;

/* Returns NULL, or why the outputs of the record's constraints could not be validated. */
const char *rx_prepare_validators(const rx_trial_runner *runner);
/* Completes the trial, and notes the predictions that it speaks against. One that is cancelled
 * stays as it was. */
void rx_run_trial(rx_trial_runner *runner, rx_replayed *subject, rx_trial *trial);

#endif
