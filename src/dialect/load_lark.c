/* Reads what a profile says of Lark. */
#include "dialect/lark_rules.h"
#include "dialect/loader.h"

static const rx_field fields[] = {
    RX_FIELD(rx_lark_rules, line_breaks, CHOICE, "free loose strict"),
    RX_FIELD(rx_lark_rules, name_marks, CHOICE, "apart kept dropped"),
    RX_FIELD(rx_lark_rules, max_depth, NUMBER, NULL),
    RX_FIELD(rx_lark_rules, depth_of_nested, NUMBER, NULL),
    RX_FIELD(rx_lark_rules, max_json_depth, NUMBER, NULL),
    RX_FIELD(rx_lark_rules, max_rule_chain, NUMBER, NULL),
    RX_FIELD(rx_lark_rules, max_terminal_chain, NUMBER, NULL),
    RX_FIELD(rx_lark_rules, max_token_range, NUMBER, NULL),
    RX_FIELD(rx_lark_rules, fails_on_repeat_rings, FLAG, NULL),
    RX_FIELD(rx_lark_rules, regex_flags, STRING, NULL),
    RX_FIELD(rx_lark_rules, options_directive, STRING, NULL),
    RX_FIELD(rx_lark_rules, options, STRINGS, NULL),
    RX_FIELD(rx_lark_rules, refused_options, STRINGS, NULL),
    RX_FIELD(rx_lark_rules, splits_words, FLAG, NULL),
    RX_FIELD(rx_lark_rules, takes_compact_ranges, FLAG, NULL),
    RX_FIELD(rx_lark_rules, takes_zero_in_braces, FLAG, NULL),
    RX_FIELD(rx_lark_rules, takes_hex_escapes, FLAG, NULL),
    RX_FIELD(rx_lark_rules, takes_delete, FLAG, NULL),
    RX_FIELD(rx_lark_rules, folds_only_ascii, FLAG, NULL),
    RX_FIELD(rx_lark_rules, stops_at_nul, FLAG, NULL),
    RX_FIELD(rx_lark_rules, takes_repeated_flags, FLAG, NULL),
    RX_FIELD(rx_lark_rules, takes_leading_flags, FLAG, NULL),
    RX_FIELD(rx_lark_rules, takes_set_operators, FLAG, NULL),
    RX_FIELD(rx_lark_rules, takes_parameters, FLAG, NULL),
    RX_FIELD(rx_lark_rules, takes_token_wildcards, FLAG, NULL),
    RX_FIELD(rx_lark_rules, takes_substring_words, FLAG, NULL),
    RX_FIELD(rx_lark_rules, refuses_other_options, FLAG, NULL),
    RX_FIELD(rx_lark_rules, checks_attributes, FLAG, NULL),
    RX_FIELD(rx_lark_rules, limits_any_rule, FLAG, NULL),
    RX_FIELD(rx_lark_rules, skips_zero_limit, FLAG, NULL),
    RX_FIELD(rx_lark_rules, dispatches_lazy_rules, FLAG, NULL),
    RX_FIELD(rx_lark_rules, has_greedy_lexer, FLAG, NULL),
    RX_FIELD(rx_lark_rules, compiles_unused, FLAG, NULL),
    RX_FIELD(rx_lark_rules, ignores_at_end, FLAG, NULL),
    RX_FIELD(rx_lark_rules, ignores_before_schemas, FLAG, NULL),
    {0},
};

const rx_lark_rules *rx_load_lark_rules(rx_loader *loader, const rx_value *map,
                                        const rx_lark_rules *inherited) {
    rx_lark_rules *rules = RX_NEW(loader->arena, rx_lark_rules);
    *rules = inherited ? *inherited : *rules;
    rx_load_fields(loader, map, fields, rules);
    return rules;
}
