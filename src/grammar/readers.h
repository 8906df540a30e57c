/* The readers of each syntax. With a NULL `backend` they read what the author meant, and take
 * whatever any backend takes. Otherwise `backend` has rules for that syntax. A reading lives in
 * `arena`, and borrows from the value. Whether its regexes and schemas compile is asked later. */
#ifndef RX_GRAMMAR_READERS_H
#define RX_GRAMMAR_READERS_H

#include "grammar/grammar.h"

/* `string` is of kind RX_VALUE_STRING. */
rx_grammar_reading rx_read_lark(rx_arena *arena, const rx_value *string, const rx_dialect *backend);
/* EBNF and GBNF. */
rx_grammar_reading rx_read_bnf(rx_arena *arena, const rx_value *string, const rx_dialect *backend);
/* Lark that a server rewrites as EBNF, line by line, before `backend` reads it. */
rx_grammar_reading rx_read_converted_lark(rx_arena *arena, const rx_value *string,
                                          const rx_dialect *backend);
/* A structural tag of either form. `tag` is a map. */
rx_grammar_reading rx_read_tag(rx_arena *arena, const rx_value *tag, const rx_dialect *backend);

#endif
