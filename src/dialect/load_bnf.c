/* Reads what a profile says of EBNF or GBNF. */
#include "dialect/bnf_rules.h"
#include "dialect/loader.h"

static const rx_field fields[] = {
    RX_FIELD(rx_bnf_rules, has_greedy_lexer, FLAG, NULL),
    {0},
};

const rx_bnf_rules *rx_load_bnf_rules(rx_loader *loader, const rx_value *map,
                                      const rx_bnf_rules *inherited) {
    rx_bnf_rules *rules = RX_NEW(loader->arena, rx_bnf_rules);
    *rules = inherited ? *inherited : *rules;
    rx_load_fields(loader, map, fields, rules);
    return rules;
}
