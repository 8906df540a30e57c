/* Takes credentials out of a text, however it spells them. */
#ifndef RX_VERIFY_REPLAY_SECRETS_H
#define RX_VERIFY_REPLAY_SECRETS_H

#include "base/text.h"
#include "base/text_map.h"

/* A zeroed one holds none. */
typedef struct {
    RX_VECTOR(rx_text) spellings;
    rx_text_map pieces;
} rx_secrets;

/* `secret` may be NULL or empty, and then nothing is added. */
void rx_add_secret(rx_arena *arena, rx_secrets *secrets, const char *secret);
/* A copy of `text` with "[hidden]" for each secret, and for each part of one that is no plain word:
 * 8 bytes anywhere, or 4 where `text` starts or ends within it, or around a mask such as "***".
 * They are also found under the escapes of JSON, URLs and HTML, mixed and up to 8 deep. */
rx_text rx_hide_secrets(rx_arena *arena, const rx_secrets *secrets, rx_text text);

/* A copy of `text` with `label` for each run of characters that have a marked byte. */
rx_text rx_mask(rx_arena *arena, rx_text text, const bool *is_marked, const char *label);

/* echo.c */
/* Replaces each stretch of `message` that quotes `text`, in whole or in part, as it is or with the
 * escapes of JSON, by `label`. The result lives in `arena`. */
const char *rx_without_echo(rx_arena *arena, const char *message, rx_text text, const char *label);

#endif
