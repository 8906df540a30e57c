/* How a backend reads EBNF or GBNF. rxcompat-grammars(5) has every field. */
#ifndef RX_DIALECT_BNF_RULES_H
#define RX_DIALECT_BNF_RULES_H

#include "dialect/reader.h"

typedef struct rx_bnf_rules {
    bool has_greedy_lexer;
} rx_bnf_rules;

#endif
