#include "dialect/request_rules.h"

const rx_parser_kind *rx_kind_of_parser(const rx_tool_rules *rules, const char *parser) {
    for (size_t i = 0; i < rules->kinds.count; i++) {
        if (rx_strings_contain(&rules->kinds.items[i].parsers, rx_text_of(parser))) {
            return &rules->kinds.items[i];
        }
    }
    return NULL;
}
