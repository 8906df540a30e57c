/* Strings, classes, the dot and tokens. */
#include "base/utf8.h"
#include "grammar/bnf/parser.h"

#define HEX_DIGITS RX_DIGITS "abcdefABCDEF"

/* What came up while the characters of a leaf were read. */
typedef struct {
    size_t start;
    bool is_class;
    bool has_long_hex;
} leaf;

static uint32_t take_hex(rx_bnf_parser *p, leaf *l, size_t start, char letter) {
    size_t wanted = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
    size_t found = rx_text_skip(p->text, p->at, HEX_DIGITS) - p->at;
    if (letter == 'x' && found && (p->rules->long_hex || (!p->backend && found < wanted))) {
        l->has_long_hex = l->has_long_hex || found > wanted;
        wanted = found;
    }
    if (found < wanted) {
        rx_bnf_refuse(p, start, p->at + found,
                      rx_format(p->arena, "\\%c needs %zu hexadecimal digits", letter, wanted),
                      "fill it up with leading zeros");
    }
    uint32_t value = 0;
    while (wanted--) {
        value = value << 4 | (uint32_t)rx_hex_digit((uint8_t)p->text.data[p->at++]);
    }
    return value;
}

static const char *help_for_escape(const leaf *l, char letter) {
    if (rx_byte_is_among(letter, "dDsSwWpP")) {
        return "list the characters in a class, as in [0-9]";
    }
    if (l->is_class && rx_byte_is_among(letter, "-^")) {
        return "put it last in the class, without the backslash";
    }
    return rx_byte_is_among(letter, RX_BNF_LETTERS RX_DIGITS)
               ? "write the character as \\xNN, or a backslash as \\\\"
               : "leave out the backslash";
}

static uint32_t take_character(rx_bnf_parser *p, leaf *l) {
    static const char letters[] = "abefnrtv0";
    static const char controls[] = "\a\b\x1B\f\n\r\t\v";
    size_t start = p->at;
    if (start >= p->text.length ||
        (!p->rules->raw_line_breaks && rx_byte_is_among(rx_bnf_peek(p), RX_BNF_LINE_ENDS))) {
        rx_bnf_refuse(p, l->start, l->start + 1,
                      rx_format(p->arena, "this %s is not closed%s",
                                l->is_class ? "class" : "string",
                                start < p->text.length ? " on its line" : ""),
                      start < p->text.length ? "close it, and write a line break as \\n" : NULL);
    }
    uint32_t character = rx_utf8_next(p->text, &p->at);
    if (character != '\\' || p->at == p->text.length) {
        return character;
    }
    char letter = rx_bnf_peek(p);
    character = rx_utf8_next(p->text, &p->at);
    if (!rx_byte_is_among(letter, p->rules->escapes) &&
        !(l->is_class && rx_byte_is_among(letter, p->rules->class_escapes))) {
        rx_bnf_refuse(p, start, p->at,
                      l->is_class ? "there is no such escape in a class"
                                  : "there is no such escape in a string",
                      help_for_escape(l, letter));
    }
    if (rx_byte_is_among(letter, "xuU")) {
        return take_hex(p, l, start, letter);
    }
    const char *control = strchr(letters, letter);
    return control ? (uint8_t)controls[control - letters] : character;
}

static rx_expression *with_hex_fault(rx_expression *expression, const leaf *l) {
    if (l->has_long_hex) {
        expression->fault = "\\x takes all the hexadecimal digits that follow it, not two";
        expression->fault_help = "write it as \\u00NN";
    }
    return expression;
}

static rx_expression *without_nul(rx_bnf_parser *p, rx_expression *set) {
    if (p->rules->never_emits_nul && rx_set_contains(set->set, 0)) {
        set->set = rx_set_difference(p->arena, set->set, rx_set_of(p->arena, 0));
        set->fault_help =
            set->fault ? set->fault_help : "nothing is needed unless you want that character";
        set->fault = set->fault ? set->fault : "it never emits U+0000";
    }
    return set;
}

/* Two escapes for the halves of a character are meant as that character. */
static uint32_t with_low_half(rx_bnf_parser *p, leaf *l, uint32_t character) {
    size_t before = p->at;
    if (rx_is_high_surrogate(character) && (!p->backend || p->rules->becomes_lark) &&
        rx_bnf_has_at(p, before, "\\u")) {
        uint32_t low = take_character(p, l);
        if (rx_is_low_surrogate(low)) {
            return rx_join_surrogates(character, low);
        }
    }
    p->at = before;
    return character;
}

rx_expression *rx_bnf_string(rx_bnf_parser *p) {
    leaf l = {.start = p->at++};
    rx_bnf_bytes bytes = {0};
    bool is_text = true;
    while (!rx_bnf_take(p, "\"")) {
        uint32_t character = with_low_half(p, &l, take_character(p, &l));
        char encoded[RX_UTF8_MAX_BYTES];
        is_text = is_text && rx_set_contains(rx_set_scalars, character);
        size_t length = rx_utf8_encode(is_text ? character : RX_REPLACEMENT_CHARACTER, encoded);
        rx_bnf_add_bytes(p->arena, &bytes, (rx_text){encoded, length});
    }
    rx_expression *string = rx_expression_of_text(p->arena, (rx_text){bytes.items, bytes.count},
                                                  rx_bnf_place(p, l.start, p->at));
    if (!is_text) {
        string->kind = RX_EXPRESSION_UNKNOWN;
        string->fault = "an escape in it stands for no character";
    } else if (p->rules->never_emits_nul && memchr(string->text.data, 0, string->text.length)) {
        string->kind = RX_EXPRESSION_SET;
        string->fault = "it never emits U+0000";
    }
    return p->rules->becomes_lark ? rx_bnf_string_as_lark(p, string, l.start)
                                  : with_hex_fault(string, &l);
}

static rx_set take_range(rx_bnf_parser *p, leaf *l, bool *is_known) {
    size_t start = p->at;
    uint32_t first = take_character(p, l);
    uint32_t last = first;
    if (rx_bnf_peek(p) == '-' && !rx_bnf_has_at(p, p->at, "-]")) {
        p->at++;
        last = take_character(p, l);
    }
    /* A backend that compares the ends holds them in signed numbers. */
    if (!p->rules->backward_ranges && (int32_t)first > (int32_t)last) {
        rx_grammar_error error = {rx_bnf_place(p, start, p->at), "this range runs backwards",
                                  l->has_long_hex ? "write \\xNN as \\u00NN before a digit or a-f"
                                                  : "swap its ends, or put the - last"};
        if (!p->rules->becomes_lark) {
            rx_bnf_stop(p, RX_GRAMMAR_REFUSED, error);
        }
        rx_bnf_refuse_late(p, true, error);
    }
    *is_known = *is_known && first <= RX_LAST_CODE_POINT;
    last = last < RX_LAST_CODE_POINT ? last : RX_LAST_CODE_POINT;
    return first <= last ? rx_set_range(p->arena, first, last) : (rx_set){0};
}

rx_expression *rx_bnf_class(rx_bnf_parser *p) {
    leaf l = {.start = p->at++, .is_class = true};
    bool is_negated = rx_bnf_take(p, "^");
    bool is_known = true;
    rx_sets ranges = {0};
    while (!rx_bnf_take(p, "]")) {
        rx_set range = take_range(p, &l, &is_known);
        RX_PUSH(p->arena, ranges, range);
    }
    rx_expression *class =
        rx_expression_new(p->arena, RX_EXPRESSION_SET, rx_bnf_place(p, l.start, p->at));
    class->set = rx_set_union_all(p->arena, ranges.items, ranges.count);
    class->set = is_negated ? rx_set_complement(p->arena, class->set) : class->set;
    if (p->rules->becomes_lark) {
        return rx_bnf_class_as_lark(p, class, l.start);
    }
    if (!ranges.count && p->rules->drops_empty_items) {
        class->kind = RX_EXPRESSION_TEXT;
        class->fault = "a class that lists nothing is left out";
        class->fault_help = "write . for any character";
        return class;
    }
    if (!is_known) {
        class->kind = RX_EXPRESSION_UNKNOWN;
        class->fault = "an escape in it stands for no character";
    }
    with_hex_fault(class, &l);
    if (is_known && p->rules->has_regex_faults) {
        rx_bnf_add_class_faults(p, class, ranges, is_negated);
    }
    return without_nul(p, class);
}

rx_expression *rx_bnf_dot(rx_bnf_parser *p) {
    rx_expression *dot =
        rx_expression_new(p->arena, RX_EXPRESSION_SET, rx_bnf_place(p, p->at, p->at + 1));
    p->at++;
    dot->set = rx_set_all;
    if (p->rules->becomes_lark) {
        dot->set = rx_set_complement(p->arena, rx_set_newline);
        dot->fault = "the dot becomes that of a regex, which takes no line break";
        dot->fault_help = "write (. | \"\\n\"), or [^\\n] if no line break is meant";
    }
    return without_nul(p, dot);
}

static uint32_t take_token_number(rx_bnf_parser *p) {
    size_t start = p->at;
    uint32_t number = rx_take_digits(p->text, &p->at, 10, SIZE_MAX, UINT32_MAX);
    if (p->at == start || rx_is_digit((uint8_t)rx_bnf_peek(p))) {
        rx_bnf_refuse_here(p, "the number of a token must stand here", NULL);
    }
    return number;
}

static void take_token_numbers(rx_bnf_parser *p) {
    bool has_lists = p->rules->tokens == RX_BNF_TOKEN_LISTS;
    do {
        size_t start = p->at;
        uint32_t first = take_token_number(p);
        if (has_lists && rx_bnf_take(p, "-") && take_token_number(p) < first) {
            rx_bnf_refuse(p, start, p->at, "this range runs backwards", "swap its ends");
        }
    } while (has_lists && rx_bnf_take(p, ","));
    if (!rx_bnf_take(p, "]>")) {
        rx_bnf_refuse_here(p, "]> must follow the number of a token",
                           has_lists ? NULL : "write each token by itself, as <[1]> | <[2]>");
    }
}

rx_expression *rx_bnf_token(rx_bnf_parser *p) {
    size_t start = p->at;
    bool is_negated = rx_bnf_take(p, "!");
    if (rx_bnf_take(p, "<[")) {
        take_token_numbers(p);
        return rx_bnf_unknown(p, start, "the text of a numbered token depends on the model");
    }
    size_t end = rx_text_skip_to(p->text, p->at, ">");
    if (rx_bnf_peek(p) != '<' || end == p->text.length) {
        rx_bnf_refuse(p, start, start + 1, "a token is written as <name> or <[number]>",
                      "put text in double quotes");
    }
    p->at = end + 1;
    if (is_negated) {
        return rx_bnf_unknown(p, start, "the texts of all other tokens depend on the model");
    }
    rx_expression *token =
        rx_expression_new(p->arena, RX_EXPRESSION_TOKEN, rx_bnf_place(p, start, p->at));
    token->text = rx_text_slice(p->text, start, p->at);
    return token;
}
