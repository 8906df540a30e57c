/* Reads what a profile says of a structural tag. */
#include "dialect/loader.h"
#include "dialect/tag_rules.h"

static const rx_field fields[] = {
    RX_FIELD(rx_tag_rules, has_greedy_lexer, FLAG, NULL),
    {0},
};

const rx_tag_rules *rx_load_tag_rules(rx_loader *loader, const rx_value *map,
                                      const rx_tag_rules *inherited) {
    rx_tag_rules *rules = RX_NEW(loader->arena, rx_tag_rules);
    *rules = inherited ? *inherited : *rules;
    rx_load_fields(loader, map, fields, rules);
    return rules;
}
