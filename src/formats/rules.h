/* The output of `explain`. */
#ifndef RX_FORMATS_RULES_H
#define RX_FORMATS_RULES_H

#include "base/buffer.h"
#include "result/rule.h"

void rx_show_rule_list(rx_buffer *out);
void rx_show_rule(rx_arena *arena, rx_buffer *out, bool color, const rx_rule *rule);
/* Every rule, if `only` is NULL. */
void rx_add_rules_json(rx_buffer *out, const rx_rule *only);

#endif
