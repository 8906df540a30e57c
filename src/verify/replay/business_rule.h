/* Runs the application's own check of an output. */
#ifndef RX_VERIFY_REPLAY_BUSINESS_RULE_H
#define RX_VERIFY_REPLAY_BUSINESS_RULE_H

#include <signal.h>

#include "base/text.h"

typedef struct {
    const char *command;    /* for sh */
    const char *id, *trial; /* for its environment, which is otherwise ours */
    double seconds;
    const volatile sig_atomic_t *cancelled;
    bool quotes; /* whether a failure may quote what the command printed */
} rx_business_rule;

/* Returns NULL if the command takes `output` and exits with 0; otherwise how it ended, in `arena`.
 * Past its time, it is killed with all that it started. */
const char *rx_check_business_rule(rx_arena *arena, const rx_business_rule *rule, rx_text output);

#endif
