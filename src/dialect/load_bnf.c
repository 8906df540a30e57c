/* Reads what a profile says of EBNF or GBNF. */
#include "dialect/bnf_rules.h"
#include "dialect/loader.h"

static const rx_field fields[] = {
    RX_FIELD(rx_bnf_rules, name_marks, STRING, NULL),
    RX_FIELD(rx_bnf_rules, leading_digits, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, reserved_names, STRINGS, NULL),
    RX_FIELD(rx_bnf_rules, redefinitions, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, free_line_breaks, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, empty_branches, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, ends_at_nul, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, escapes, STRING, NULL),
    RX_FIELD(rx_bnf_rules, class_escapes, STRING, NULL),
    RX_FIELD(rx_bnf_rules, long_hex, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, raw_line_breaks, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, backward_ranges, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, drops_empty_items, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, never_emits_nul, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, has_dot, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, tokens, CHOICE, "none single lists"),
    RX_FIELD(rx_bnf_rules, stacked_repeats, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, minus_one_count, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, backward_counts, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, max_count, NUMBER, NULL),
    RX_FIELD(rx_bnf_rules, max_count_product, NUMBER, NULL),
    RX_FIELD(rx_bnf_rules, drops_large_maximum, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, max_nesting, NUMBER, NULL),
    RX_FIELD(rx_bnf_rules, max_chain, NUMBER, NULL),
    RX_FIELD(rx_bnf_rules, recursion, CHOICE, "any no-counted-cycles not-left no-empty-loops"),
    RX_FIELD(rx_bnf_rules, has_regex_faults, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, lookaheads, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, attributes, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, macros, STRINGS, NULL),
    RX_FIELD(rx_bnf_rules, dispatch_stops, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, becomes_lark, FLAG, NULL),
    RX_FIELD(rx_bnf_rules, lark_escapes, STRING, NULL),
    {0},
};

const rx_bnf_rules *rx_load_bnf_rules(rx_loader *loader, const rx_value *map,
                                      const rx_bnf_rules *inherited) {
    rx_bnf_rules *rules = RX_NEW(loader->arena, rx_bnf_rules);
    *rules = inherited
                 ? *inherited
                 : (rx_bnf_rules){
                       .name_marks = "", .escapes = "", .class_escapes = "", .lark_escapes = ""};
    rx_load_fields(loader, map, fields, rules);
    return rules;
}
