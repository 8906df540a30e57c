#include "grammar/readers.h"

rx_grammar_reading rx_read_converted_lark(rx_arena *arena, const rx_value *string,
                                          const rx_dialect *backend) {
    (void)arena, (void)backend;
    return (rx_grammar_reading){.status = RX_GRAMMAR_UNREAD,
                                .error = {{string, {0, 0}}, "this syntax is not read", NULL}};
}
