/* How a backend reads EBNF or GBNF. rxcompat-grammars(5) has every field. */
#ifndef RX_DIALECT_BNF_RULES_H
#define RX_DIALECT_BNF_RULES_H

#include "dialect/reader.h"

typedef enum { RX_BNF_NO_TOKENS, RX_BNF_SINGLE_TOKENS, RX_BNF_TOKEN_LISTS } rx_bnf_tokens;

typedef enum {
    RX_BNF_ANY_RECURSION,
    RX_BNF_NO_COUNTED_CYCLES, /* as in a ::= a{2} */
    RX_BNF_NO_LEFT_RECURSION,
    RX_BNF_NO_EMPTY_LOOPS, /* nor any other way to come round without taking text */
} rx_bnf_recursion;

/* A limit of 0 is none. */
typedef struct rx_bnf_rules {
    const char *name_marks; /* what a name may hold besides ASCII letters and digits */
    bool leading_digits;
    rx_strings reserved_names;
    bool redefinitions;
    bool free_line_breaks;
    bool empty_branches;
    bool ends_at_nul;

    /* The characters that a backslash may stand before: anywhere, and also in a class. */
    const char *escapes, *class_escapes;
    bool long_hex;
    bool raw_line_breaks;
    bool backward_ranges;
    bool drops_empty_items;
    bool never_emits_nul;
    bool has_dot;
    rx_bnf_tokens tokens;

    bool stacked_repeats;
    bool minus_one_count;
    bool backward_counts;
    uint32_t max_count, max_count_product;
    bool drops_large_maximum;
    uint32_t max_nesting, max_chain;
    rx_bnf_recursion recursion;

    bool has_regex_faults;
    bool lookaheads;
    bool attributes;
    rx_strings macros;
    bool dispatch_stops;

    bool becomes_lark;
    const char *lark_escapes;
} rx_bnf_rules;

#endif
