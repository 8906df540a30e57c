/* How a backend reads Lark. rxcompat-grammars(5) has every field. */
#ifndef RX_DIALECT_LARK_RULES_H
#define RX_DIALECT_LARK_RULES_H

#include "dialect/reader.h"

typedef struct rx_lark_rules {
    bool has_greedy_lexer;
} rx_lark_rules;

#endif
