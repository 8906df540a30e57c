/* Steps through the tokens. */
#include "base/limits.h"
#include "grammar/lark/reader.h"

const rx_lark_token *rx_lark_peek(const rx_lark_reader *in, size_t ahead) {
    size_t last = in->tokens.count - 1;
    return &in->tokens.items[in->next + ahead < last ? in->next + ahead : last];
}

bool rx_lark_sees(const rx_lark_reader *in, size_t ahead, const char *sign) {
    const rx_lark_token *token = rx_lark_peek(in, ahead);
    return (token->kind == RX_LARK_SIGN || token->kind == RX_LARK_DIRECTIVE) &&
           token->text.data[0] == sign[0] && rx_text_is(token->text, sign);
}

bool rx_lark_takes(rx_lark_reader *in, const char *sign) {
    bool is_seen = rx_lark_sees(in, 0, sign);
    in->next += is_seen;
    return is_seen;
}

void rx_lark_expected(rx_lark_reader *in, const char *wanted) {
    const rx_lark_token *token = rx_lark_peek(in, 0);
    rx_span span = token->span;
    const char *reason = rx_format(in->arena, "it expects %s here", wanted);
    rx_lark_check_word(in, span);
    if (token->kind == RX_LARK_END || token->kind == RX_LARK_NEWLINE) {
        span.end = span.start;
        reason = rx_format(in->arena, "it expects %s, but the %s ends", wanted,
                           token->kind == RX_LARK_END ? "grammar" : "line");
    }
    rx_lark_refuse(in, span, reason,
                   "write each rule as name: … on one line; only a line that starts with | "
                   "continues it");
}

void rx_lark_expect(rx_lark_reader *in, const char *sign) {
    if (!rx_lark_takes(in, sign)) {
        rx_lark_expected(in, rx_format(in->arena, "'%s'", sign));
    }
}

const rx_lark_token *rx_lark_expect_kind(rx_lark_reader *in, rx_lark_token_kind kind,
                                         const char *wanted) {
    if (rx_lark_peek(in, 0)->kind != kind) {
        rx_lark_expected(in, wanted);
    }
    return &in->tokens.items[in->next++];
}

int64_t rx_lark_expect_integer(rx_lark_reader *in, int64_t least, int64_t most) {
    const rx_lark_token *token = rx_lark_expect_kind(in, RX_LARK_NUMBER, "a number");
    rx_text text = token->text;
    size_t at = rx_text_skip(text, 0, "+-");
    int64_t number = 0;
    for (; at < text.length && rx_is_digit((unsigned char)text.data[at]); at++) {
        number = number > INT64_MAX / 10 - 1 ? INT64_MAX : number * 10 + (text.data[at] - '0');
    }
    number = text.data[0] == '-' ? -number : number;
    if (at < text.length) {
        rx_lark_refuse(in, token->span, "this is not a whole number", NULL);
    }
    if (number < least || number > most) {
        rx_lark_refuse(in, token->span,
                       rx_format(in->arena, "this number must be at %s %lld",
                                 number < least ? "least" : "most",
                                 (long long)(number < least ? least : most)),
                       NULL);
    }
    return number;
}

rx_span rx_lark_span_from(const rx_lark_reader *in, uint32_t start) {
    uint32_t end = in->next ? in->tokens.items[in->next - 1].span.end : 0;
    return (rx_span){start, end > start ? end : start};
}

void rx_lark_open(rx_lark_reader *in) {
    if (++in->open_count > RX_MAX_GRAMMAR_HEIGHT / 4) {
        rx_lark_give_up(in, rx_lark_peek(in, 0)->span, "it is nested too deeply for rxcompat");
    }
}
