/* Which kinds of grammar a backend reads. rxcompat-grammars(5) has every field. */
#ifndef RX_DIALECT_GRAMMAR_RULES_H
#define RX_DIALECT_GRAMMAR_RULES_H

#include <stdint.h>

/* A kind is NULL if it takes none of that. */
typedef struct rx_grammar_rules {
    const struct rx_lark_rules *lark;
    const struct rx_bnf_rules *bnf;
    const struct rx_tag_rules *tags;
    uint32_t max_open_items; /* that its parser holds at one place in the text; 0 for any number */
    const char *options_keyword; /* with which a schema sets its separators; may be NULL */
} rx_grammar_rules;

/* How a server tells Lark from EBNF. */
typedef enum {
    RX_GUESS_AS_WRITTEN,
    RX_GUESS_BY_DEFINITION_SIGN, /* EBNF if it has ::= */
    RX_GUESS_BY_START_RULE,      /* Lark if a line starts with start: */
    RX_GUESS_FIRST_THAT_PARSES,  /* EBNF, or else Lark */
} rx_syntax_guess;

#endif
