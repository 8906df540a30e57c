#include "project/options.h"

rx_choice rx_choice_named(const char *const *names, rx_text text) {
    for (size_t i = 0; names[i]; i++) {
        if (rx_text_is(text, names[i])) {
            return (rx_choice){true, i};
        }
    }
    return (rx_choice){0};
}

void rx_log_error(rx_log *log, rx_input_error error) {
    error.path = error.path ? rx_format(log->arena, "%s", error.path) : NULL;
    error.cause = rx_format(log->arena, "%s", error.cause);
    RX_PUSH(log->arena, log->errors, error);
}

void rx_log_notice(rx_log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *notice = rx_vformat(log->arena, format, arguments);
    va_end(arguments);
    RX_PUSH(log->arena, log->notices, notice);
}

bool rx_operand_is_path(rx_operand operand) {
    return !operand.is_regex && !operand.exported;
}
