/* Reads what a profile says of schema keywords. */
#include "dialect/loader.h"

static const rx_field rule_fields[] = {
    {"lists", RX_FIELD_OTHER, 0, NULL},
    {0},
};

bool rx_load_keywords(rx_loader *loader, const rx_value *map, const rx_keyword_rules **rules) {
    if (!map) {
        return true;
    }
    rx_keyword_rules *own = RX_NEW(loader->arena, rx_keyword_rules);
    *own = *rules ? **rules : *own;
    *rules = own;
    return rx_load_fields(loader, map, rule_fields, own) &&
           rx_load_word_lists(loader, rx_value_get(map, "lists"), &own->lists);
}
