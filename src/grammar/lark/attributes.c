/* Parses what stands in brackets after the name of a rule. */
#include <float.h>

#include "document/document.h"
#include "grammar/lark/reader.h"

enum { MOST_CHECKED_TOKENS = 1000000 };

static void set_once(rx_lark_reader *in, const rx_lark_token *key, bool *is_set) {
    if (*is_set && (in->rules->checks_attributes || rx_text_is(key->text, "stop_capture"))) {
        rx_lark_refuse(in, key->span, "this attribute is given twice", "keep one");
    }
    *is_set = true;
}

static void parse_capture_name(rx_lark_reader *in) {
    const rx_lark_token *name = rx_lark_expect_kind(in, RX_LARK_STRING, "a string");
    if (name->flags.length) {
        rx_lark_refuse(in, name->span, "the name of a capture takes no flag", "remove the i");
    }
    if (in->rules->checks_attributes &&
        (!name->text.length ||
         rx_text_skip(name->text, 0, RX_LARK_NAME_BYTES ".") < name->text.length)) {
        rx_lark_refuse(in, name->span, "it does not take this as the name of a capture",
                       "use letters, digits, _, - and .");
    }
}

static void parse_marker(rx_lark_reader *in, rx_lark_definition *rule, const rx_lark_token *key) {
    bool is_checked = in->rules->checks_attributes;
    if (rule->marker || (rule->is_lazy && !is_checked && !in->is_meant)) {
        rx_lark_refuse(in, key->span, "the rule already says where it ends",
                       "keep one of lazy, stop and suffix");
    }
    rx_lark_node *marker = rx_lark_parse_value(in);
    bool is_plain = marker->kind == RX_LARK_REGEX ||
                    (marker->kind == RX_LARK_TEXT && marker->text.length) ||
                    (marker->kind == RX_LARK_NAME && rx_lark_is_terminal_name(marker->text));
    if (is_checked && !is_plain) {
        rx_lark_refuse(in, marker->span,
                       "it takes only a regex, a terminal or a string that is not empty here",
                       NULL);
    }
    rule->marker = marker;
    rule->is_stop = rx_text_is(key->text, "stop");
}

static void parse_temperature(rx_lark_reader *in) {
    const rx_lark_token *number = rx_lark_expect_kind(in, RX_LARK_NUMBER, "a number");
    rx_text text = number->text;
    if (rx_text_skip_to(text, 0, "xX") < text.length ||
        !rx_byte_is_among(text.data[text.length - 1], RX_DIGITS ".")) {
        rx_lark_refuse(in, number->span, "this is not a decimal number", NULL);
    }
    if (in->rules->checks_attributes && text.data[0] == '-' &&
        rx_text_skip(text, 1, "0.") < rx_text_skip_to(text, 0, "eE")) {
        rx_lark_refuse(in, number->span, "a temperature cannot be negative", NULL);
    }
    const rx_value *json = rx_read_one_json(in->arena, text);
    double value = 0;
    if (in->rules->checks_attributes && json &&
        (!rx_value_number(json, &value) || value > FLT_MAX)) {
        rx_lark_refuse(in, number->span, "this temperature is too large", NULL);
    }
}

static void parse_valued(rx_lark_reader *in, rx_lark_definition *rule, const rx_lark_token *key) {
    bool is_checked = in->rules->checks_attributes;
    bool is_known =
        RX_TEXT_IS_ANY(key->text, "stop", "suffix", "stop_capture", "temperature", "max_tokens") ||
        (rx_text_is(key->text, "max_chars") && in->rules->limits_any_rule);
    if (!is_known) {
        rx_lark_refuse(in, key->span, "it has no such attribute",
                       "use capture, lazy, max_tokens, stop, stop_capture, suffix or temperature");
    }
    rx_lark_expect(in, "=");
    if (rx_text_is(key->text, "stop_capture")) {
        set_once(in, key, &rule->has_stop_capture);
        parse_capture_name(in);
    } else if (rx_text_is(key->text, "temperature")) {
        set_once(in, key, &rule->has_temperature);
        parse_temperature(in);
    } else if (rx_text_is(key->text, "max_tokens")) {
        set_once(in, key, &rule->has_max_tokens);
        rule->has_zero_limit =
            !rx_lark_expect_integer(in, is_checked, is_checked ? MOST_CHECKED_TOKENS : INT64_MAX);
    } else if (rx_text_is(key->text, "max_chars")) {
        set_once(in, key, &rule->has_max_chars);
        rx_lark_expect_integer(in, 0, INT32_MAX);
    } else {
        parse_marker(in, rule, key);
    }
}

void rx_lark_parse_attributes(rx_lark_reader *in, rx_lark_definition *rule) {
    while (!rx_lark_sees(in, 0, "]")) {
        const rx_lark_token *key = rx_lark_expect_kind(in, RX_LARK_WORD, "an attribute");
        if (rx_text_is(key->text, "lazy")) {
            rule->is_lazy = true;
        } else if (rx_text_is(key->text, "capture")) {
            set_once(in, key, &rule->has_capture);
            if (rx_lark_takes(in, "=")) {
                parse_capture_name(in);
            }
        } else {
            parse_valued(in, rule, key);
        }
        if (!rx_lark_takes(in, ",")) {
            break;
        }
    }
    rx_lark_expect(in, "]");
}
