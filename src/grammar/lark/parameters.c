/* Checks the arguments and conditions of rules with a parameter, which is a number of 64 bits. */
#include "base/memory.h"
#include "grammar/lark/reader.h"

enum { BITS = 64 };

/* A letter for each operand: a Bit, a Condition, a Number, or a Slice of the parameter. */
typedef struct {
    const char *operands;
    const char *const *names;
} signature;

static const signature functions[] = {
    {"S", RX_NAMES("incr", "decr")},
    {"N", RX_NAMES("bit_and", "bit_or")},
    {"B", RX_NAMES("set_bit", "clear_bit")},
    {0},
};

static const signature conditions[] = {
    {"SN", RX_NAMES("eq", "ne", "lt", "le", "gt", "ge")},
    {"SB", RX_NAMES("bit_count_eq", "bit_count_ne", "bit_count_lt", "bit_count_le", "bit_count_gt",
                    "bit_count_ge")},
    {"S", RX_NAMES("is_zeros", "is_ones")},
    {"B", RX_NAMES("bit_set", "bit_clear")},
    {"CC", RX_NAMES("and", "or")},
    {"C", RX_NAMES("not")},
    {0},
};

static bool takes_word(rx_lark_reader *in, const char *word) {
    const rx_lark_token *token = rx_lark_peek(in, 0);
    bool is_seen = token->kind == RX_LARK_WORD && rx_text_is(token->text, word);
    in->next += is_seen;
    return is_seen;
}

static void parse_number(rx_lark_reader *in) {
    const rx_lark_token *token = rx_lark_peek(in, 0);
    rx_text text = token->text;
    if (token->kind != RX_LARK_NUMBER || !rx_byte_is_among(rx_byte_at(text, 1), "xX")) {
        rx_lark_expect_integer(in, 0, INT64_MAX);
        return;
    }
    if (text.length == 2 || text.length - rx_text_skip(text, 2, "0") > BITS / 4) {
        rx_lark_refuse(in, token->span, "this is not a number of 64 bits", NULL);
    }
    in->next++;
}

static void parse_slice(rx_lark_reader *in) {
    if (takes_word(in, "_")) {
        return;
    }
    if (!rx_lark_takes(in, "[")) {
        rx_lark_expected(in, "_ or a range of bits such as [0:4]");
    }
    int64_t first = rx_lark_expect_integer(in, 0, BITS - 1);
    rx_lark_expect(in, ":");
    rx_lark_expect_integer(in, first + 1, BITS);
    rx_lark_expect(in, "]");
}

static void parse_call(rx_lark_reader *in, const signature *known, const char *wanted) {
    const rx_lark_token *name = rx_lark_peek(in, 0);
    while (known->names && !rx_text_is_among(name->text, known->names)) {
        known++;
    }
    if (!known->names || name->kind != RX_LARK_WORD) {
        rx_lark_expected(in, wanted);
    }
    in->next++;
    rx_lark_open(in);
    for (const char *operand = known->operands; *operand; operand++) {
        rx_lark_expect(in, operand == known->operands ? "(" : ",");
        if (*operand == 'B') {
            rx_lark_expect_integer(in, 0, BITS - 1);
        } else if (*operand == 'C') {
            rx_lark_parse_condition(in);
        } else if (*operand == 'N') {
            parse_number(in);
        } else {
            parse_slice(in);
        }
    }
    rx_lark_expect(in, ")");
    in->open_count--;
}

bool rx_lark_parse_argument(rx_lark_reader *in) {
    if (rx_lark_peek(in, 0)->kind == RX_LARK_NUMBER) {
        parse_number(in);
        return false;
    }
    if (!takes_word(in, "_")) {
        parse_call(in, functions, "a number, _ or a function such as set_bit(0)");
    }
    return true;
}

bool rx_lark_parse_condition(rx_lark_reader *in) {
    if (takes_word(in, "true")) {
        return false;
    }
    parse_call(in, conditions, "a condition such as bit_clear(0)");
    return true;
}
