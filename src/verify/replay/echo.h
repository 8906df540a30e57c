/* Takes out of a message what it repeats of a text that is not to be kept. */
#ifndef RX_VERIFY_REPLAY_ECHO_H
#define RX_VERIFY_REPLAY_ECHO_H

#include "base/text.h"

/* Replaces each stretch of `message` that quotes `text`, in whole or in part, as it is or with the
 * escapes of JSON, by `label`. The result lives in `arena`. */
const char *rx_without_echo(rx_arena *arena, const char *message, rx_text text, const char *label);

#endif
