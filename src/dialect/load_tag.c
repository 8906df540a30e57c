/* Reads what a profile says of a structural tag. */
#include "dialect/loader.h"
#include "dialect/tag_rules.h"

static const rx_field fields[] = {
    RX_FIELD(rx_tag_rules, builds_lark, FLAG, NULL),
    RX_FIELD(rx_tag_rules, formats, STRINGS, NULL),
    RX_FIELD(rx_tag_rules, options, STRINGS, NULL),
    RX_FIELD(rx_tag_rules, styles, STRINGS, NULL),
    RX_FIELD(rx_tag_rules, max_depth, NUMBER, NULL),
    RX_FIELD(rx_tag_rules, search, CHOICE, "exact longest longest-or-excluded restarting"),
    RX_FIELD(rx_tag_rules, takes_several_ends, FLAG, NULL),
    RX_FIELD(rx_tag_rules, refuses_empty_texts, FLAG, NULL),
    RX_FIELD(rx_tag_rules, refuses_text_options, FLAG, NULL),
    RX_FIELD(rx_tag_rules, refuses_no_whitespace, FLAG, NULL),
    RX_FIELD(rx_tag_rules, needs_xml_object, FLAG, NULL),
    RX_FIELD(rx_tag_rules, ends_open_content, FLAG, NULL),
    {0},
};

const rx_tag_rules *rx_load_tag_rules(rx_loader *loader, const rx_value *map,
                                      const rx_tag_rules *inherited) {
    rx_tag_rules *rules = RX_NEW(loader->arena, rx_tag_rules);
    *rules = inherited ? *inherited : *rules;
    rx_load_fields(loader, map, fields, rules);
    return rules;
}
