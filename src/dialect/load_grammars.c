/* Reads which kinds of grammar a profile takes. */
#include "dialect/loader.h"

static const rx_field fields[] = {RX_OTHER_FIELD("lark"),
                                  RX_OTHER_FIELD("bnf"),
                                  RX_OTHER_FIELD("tags"),
                                  RX_FIELD(rx_grammar_rules, max_open_items, NUMBER, NULL),
                                  RX_FIELD(rx_grammar_rules, options_keyword, STRING, NULL),
                                  {0}};

/* A kind that is null is taken away from those inherited. */
#define LOAD(kind, load)                                                                           \
    do {                                                                                           \
        const rx_value *given = rx_value_get(map, #kind);                                          \
        if (given) {                                                                               \
            rules->kind =                                                                          \
                rx_value_is(given, RX_VALUE_NULL) ? NULL : load(loader, given, rules->kind);       \
        }                                                                                          \
    } while (0)

void rx_load_grammars(rx_loader *loader, const rx_value *map, const rx_grammar_rules **loaded) {
    if (!map) {
        return;
    }
    rx_grammar_rules *rules = RX_NEW(loader->arena, rx_grammar_rules);
    *rules = *loaded ? **loaded : *rules;
    rx_load_fields(loader, map, fields, rules);
    LOAD(lark, rx_load_lark_rules);
    LOAD(bnf, rx_load_bnf_rules);
    LOAD(tags, rx_load_tag_rules);
    *loaded = rules;
}
