/* What becomes of a fault: the reading ends, or a part of it is unknown. */
#include "grammar/lark/reader.h"

__attribute__((noreturn)) static void stop(rx_lark_reader *in, rx_grammar_status status,
                                           rx_grammar_error error) {
    *in->reading = (rx_grammar_reading){.status = status, .error = error};
    longjmp(in->failed, 1);
}

void rx_lark_refuse(rx_lark_reader *in, rx_span span, const char *reason, const char *help) {
    stop(in, RX_GRAMMAR_REFUSED, (rx_grammar_error){{in->value, span}, reason, help});
}

void rx_lark_give_up(rx_lark_reader *in, rx_span span, const char *reason) {
    stop(in, RX_GRAMMAR_UNREAD, (rx_grammar_error){{in->value, span}, reason, NULL});
}

rx_expression *rx_lark_unknown(const rx_lark_scope *scope, rx_span span, const char *fault) {
    rx_expression *unknown = rx_expression_new(scope->in->arena, RX_EXPRESSION_UNKNOWN,
                                               (rx_grammar_place){scope->in->value, span});
    unknown->fault = fault;
    return unknown;
}

rx_expression *rx_lark_reject(const rx_lark_scope *scope, const rx_lark_node *node,
                              const char *reason, const char *help) {
    if (scope->is_compiled) {
        rx_lark_refuse(scope->in, node->span, reason, help);
    }
    return rx_lark_unknown(scope, node->span, reason);
}
