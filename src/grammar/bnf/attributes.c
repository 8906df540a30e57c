/* What stands in brackets between the name of a rule and its ::=, as in name[lazy, max_chars=9]. */
#include "grammar/bnf/parser.h"

#define BLANKS " \t"

typedef enum { FLAG, COUNT, POSITIVE, NAME, OPTIONAL_NAME, DECIMAL } value_kind;

enum { MAX_DIGITS = 10 };

/* A name comes before those that start it. The first two go together. */
static const struct {
    const char *name;
    value_kind kind;
    bool changes_texts;
} known[] = {
    {"capture_hidden_body_rule_id", COUNT, false},
    {"capture_hidden_marker_rule_id", COUNT, false},
    {"capture_hidden_suffix_bytes", POSITIVE, false},
    {"capture_hidden_stop_bytes", POSITIVE, false},
    {"capture", OPTIONAL_NAME, false},
    {"stop_capture", NAME, false},
    {"temperature", DECIMAL, false},
    {"max_tokens", COUNT, true},
    {"max_chars", COUNT, true},
    {"lazy", FLAG, true},
};

enum { KNOWN = sizeof known / sizeof *known };

/* Returns the end of the value at `at`, or 0 if there is none. */
static size_t after_value(rx_text text, size_t at, value_kind kind, const char **refusal) {
    if (kind == NAME || kind == OPTIONAL_NAME) {
        if (rx_byte_at(text, at) != '"') {
            return 0;
        }
        size_t end = rx_text_skip_to(text, at + 1, "\"\\" RX_BNF_LINE_ENDS);
        *refusal = end == at + 1 ? "a capture needs a name" : *refusal;
        return rx_byte_at(text, end) == '"' ? end + 1 : 0;
    }
    size_t end = rx_text_skip(text, at, kind == DECIMAL ? RX_DIGITS ".eE+-" : RX_DIGITS);
    rx_text value = rx_text_slice(text, at, end);
    if (kind == DECIMAL) {
        bool is_zero = rx_text_skip(value, 0, "-0.") == value.length;
        *refusal =
            rx_byte_at(value, 0) == '-' && !is_zero ? "a temperature cannot be negative" : *refusal;
        return rx_is_digit((uint8_t)rx_byte_at(value, rx_text_skip(value, 0, "+-."))) ? end : 0;
    }
    uint32_t number = rx_take_digits(text, &at, 10, MAX_DIGITS, INT32_MAX);
    if (at < end || (kind == POSITIVE && !number)) {
        *refusal = "a number in these attributes is out of range";
    }
    return value.length && value.length <= MAX_DIGITS ? end : 0;
}

rx_bnf_attributes rx_bnf_attributes_at(const rx_bnf_parser *p, size_t at) {
    rx_text text = p->text;
    rx_bnf_attributes none = {.end = at};
    rx_bnf_attributes found = {0};
    bool is_given[KNOWN] = {0};
    if (!p->rules->attributes || rx_byte_at(text, at) != '[') {
        return none;
    }
    do {
        at = rx_text_skip(text, at + 1, BLANKS);
        size_t i = 0;
        while (i < KNOWN && !rx_bnf_has_at(p, at, known[i].name)) {
            i++;
        }
        if (i == KNOWN || is_given[i]) {
            return none;
        }
        is_given[i] = true;
        at = rx_text_skip(text, at + strlen(known[i].name), BLANKS);
        if (known[i].kind != FLAG && rx_byte_at(text, at) == '=') {
            at = after_value(text, rx_text_skip(text, at + 1, BLANKS), known[i].kind,
                             &found.refusal);
        } else if (known[i].kind != FLAG && known[i].kind != OPTIONAL_NAME) {
            at = 0;
        }
        if (!at) {
            return none;
        }
        if (known[i].changes_texts) {
            found.unknown = "rxcompat does not work out where these attributes end a rule";
        }
        at = rx_text_skip(text, at, BLANKS);
    } while (rx_byte_at(text, at) == ',');
    if (is_given[0] != is_given[1]) {
        found.refusal = "the numbers of a hidden body and of its marker go together";
    }
    found.end = at + 1;
    bool is_closed =
        rx_byte_at(text, at) == ']' && rx_bnf_has_at(p, rx_text_skip(text, at + 1, BLANKS), "::=");
    return is_closed ? found : none;
}
