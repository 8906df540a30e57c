/* How a backend reads Lark. rxcompat-grammars(5) has every field. */
#ifndef RX_DIALECT_LARK_RULES_H
#define RX_DIALECT_LARK_RULES_H

#include "dialect/reader.h"

typedef struct rx_lark_rules {
    /* Words and lines. */
    enum { RX_LARK_LINES_FREE, RX_LARK_LINES_LOOSE, RX_LARK_LINES_STRICT } line_breaks;
    enum { RX_LARK_MARKS_APART, RX_LARK_MARKS_KEPT, RX_LARK_MARKS_DROPPED } name_marks;
    bool splits_words;
    bool takes_compact_ranges, takes_zero_in_braces;
    uint32_t max_depth; /* 0 for any */
    uint32_t depth_of_nested;
    uint32_t max_json_depth, max_rule_chain, max_terminal_chain, max_token_range; /* 0 for any */
    bool fails_on_repeat_rings;

    /* Strings and regexes. */
    bool takes_hex_escapes, takes_delete, folds_only_ascii, stops_at_nul;
    const char *regex_flags;
    bool takes_repeated_flags, takes_leading_flags;

    /* Constructs. */
    bool takes_set_operators, takes_parameters, takes_token_wildcards, takes_substring_words;
    const char *options_directive;
    rx_strings options, refused_options;
    bool refuses_other_options;

    /* Attributes of rules. */
    bool checks_attributes, limits_any_rule, skips_zero_limit, dispatches_lazy_rules;

    /* Texts. */
    bool has_greedy_lexer, compiles_unused, ignores_at_end, ignores_before_schemas;
} rx_lark_rules;

#endif
