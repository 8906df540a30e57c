#include "analysis/siblings.h"

#include "dialect/profile.h"

static bool hides(const rx_dialect *target, rx_text key, const rx_value *value) {
    return rx_strings_contain(&target->hiding_keywords, key) ||
           (rx_text_is(key, "format") &&
            rx_strings_contain(&target->hiding_formats, rx_value_text(value)));
}

bool rx_sibling_hides_pattern(rx_arena *arena, const rx_value *schema, const rx_dialect *target,
                              rx_finding *finding, const rx_value **keyword) {
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        rx_text key = rx_value_text(rx_value_key_at(schema, i));
        if (hides(target, key, rx_value_at(schema, i))) {
            const rx_rule *rule = rx_rule_at(RX_RULE_CONSTRAINT_DROPPED);
            *keyword = rx_value_key_at(schema, i);
            *finding = (rx_finding){
                .rule = rule,
                .severity = RX_SEVERITY_ERROR,
                .message = rx_format(arena, "%s ignores the pattern beside this keyword",
                                     target->info.title),
                .reason =
                    rx_format(arena, "'%.*s' is enforced instead of 'pattern'", RX_TEXT_ARGS(key)),
                .help = rule->help,
            };
            return true;
        }
    }
    return false;
}
