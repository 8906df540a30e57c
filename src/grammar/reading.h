/* Picks the reader for a grammar, as its author, a backend or a server would. */
#ifndef RX_GRAMMAR_READING_H
#define RX_GRAMMAR_READING_H

#include "grammar/grammar.h"

typedef enum { RX_SYNTAX_LARK, RX_SYNTAX_BNF, RX_SYNTAX_TAG } rx_grammar_syntax;

/* The one that a grammar is written in. `value` is a string, or the map of a structural tag. */
rx_grammar_syntax rx_written_syntax(const rx_value *value);
/* The one that `target`, or the server before it, takes it for. */
rx_grammar_syntax rx_taken_syntax(const rx_value *value, const rx_dialect *target);
/* Whether that server rewrites a grammar in the syntax `taken` before its backend reads it. */
bool rx_is_converted(const rx_dialect *target, rx_grammar_syntax taken);
/* Whether some line has ::= before any comment sign, even one within a string. */
bool rx_has_definition_sign(rx_text grammar);
/* False only if the author has written no regex and no schema in it. */
bool rx_may_have_parts(const rx_value *string);

/* What the author meant. It lives in `arena`, and borrows from `value`. */
rx_grammar_reading rx_read_meant_grammar(rx_arena *arena, const rx_value *value);
/* The same for what `target`, and the server before it, make of it. */
rx_grammar_reading rx_read_grammar(rx_arena *arena, const rx_value *value,
                                   const rx_dialect *target);

#endif
