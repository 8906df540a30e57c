/* How a backend reads a structural tag. rxcompat-grammars(5) has every field. */
#ifndef RX_DIALECT_TAG_RULES_H
#define RX_DIALECT_TAG_RULES_H

#include "dialect/reader.h"

typedef struct rx_tag_rules {
    bool has_greedy_lexer;
} rx_tag_rules;

#endif
