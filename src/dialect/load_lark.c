/* Reads what a profile says of Lark. */
#include "dialect/lark_rules.h"
#include "dialect/loader.h"

static const rx_field fields[] = {
    RX_FIELD(rx_lark_rules, has_greedy_lexer, FLAG, NULL),
    {0},
};

const rx_lark_rules *rx_load_lark_rules(rx_loader *loader, const rx_value *map,
                                        const rx_lark_rules *inherited) {
    rx_lark_rules *rules = RX_NEW(loader->arena, rx_lark_rules);
    *rules = inherited ? *inherited : *rules;
    rx_load_fields(loader, map, fields, rules);
    return rules;
}
