/* What the two files that read escapes share. A function that tries a form returns whether it
 * fits; a refusal fits. */
#ifndef RX_REGEX_SYNTAX_ESCAPE_H
#define RX_REGEX_SYNTAX_ESCAPE_H

#include "regex/syntax/parser.h"

typedef struct {
    rx_parser *parser;
    size_t start; /* the backslash */
    uint32_t letter;
    bool in_class;
    rx_node *node; /* the result; NULL if the dialect passes over the escape */
} rx_escape;

/* These three set the result, and return true. */
bool rx_yield(rx_escape *e, rx_node *node);
bool rx_yield_character(rx_escape *e, uint32_t code_point);
bool rx_refuse(rx_escape *e, const char *reason);

/* Whether the next character is in the set that `form` names. */
bool rx_next_is_in_set(const rx_escape *e, const rx_form *form);
/* False, without moving, for a form that gives no character by its code. */
bool rx_try_code_form(rx_escape *e, const rx_form *form);

#endif
