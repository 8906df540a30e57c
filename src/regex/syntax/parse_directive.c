/* What stands in parentheses but is no group: verbs, callouts, and settings such as (*UCP). */
#include <string.h>

#include "regex/syntax/parser.h"

enum { LAST_CALLOUT_NUMBER = 255 };

/* A string in which its closing delimiter is doubled. */
static bool take_callout_text(rx_parser *parser) {
    uint32_t opener = rx_take(parser);
    if (opener == 0 || opener >= RX_FIRST_NON_ASCII || !strchr("`'\"^%#${", (int)opener)) {
        return false;
    }
    uint32_t closer = opener == '{' ? '}' : opener;
    rx_text part;
    while (rx_take_until(parser, closer, &part)) {
        if (!rx_eat(parser, closer)) {
            return true;
        }
    }
    return false;
}

static bool take_callout(rx_parser *parser) {
    uint32_t number = 0;
    bool valid = rx_take_number(parser, &number)
                     ? number <= LAST_CALLOUT_NUMBER
                     : rx_peek(parser) == ')' || take_callout_text(parser);
    return valid && rx_eat(parser, ')');
}

/* After "(?{": code in one or more braces, perhaps a [tag] and a direction. */
static bool take_code(rx_parser *parser) {
    size_t braces = 1;
    while (rx_eat(parser, '{')) {
        braces++;
    }
    for (size_t closed = 0; closed < braces && !rx_at_end(parser);) {
        closed = rx_take(parser) == '}' ? closed + 1 : 0;
    }
    rx_text tag;
    if (rx_eat(parser, '[') && !rx_take_until(parser, ']', &tag)) {
        return false;
    }
    return rx_eat(parser, ')') || rx_eat_text(parser, "X)") || rx_eat_text(parser, "<)") ||
           rx_eat_text(parser, ">)");
}

/* Takes what the opener leaves of the directive. */
static bool take_rest(rx_parser *parser, const rx_opener *opener) {
    uint32_t number = 0;
    rx_text argument;
    if (rx_text_ends_with(opener->text, ")")) {
        return true;
    }
    if (rx_text_ends_with(opener->text, "=")) {
        return rx_take_number(parser, &number) && rx_eat(parser, ')');
    }
    if (opener->kind != RX_OPEN_CALLOUT) {
        return rx_take_until(parser, ')', &argument);
    }
    return rx_text_ends_with(opener->text, "{") ? take_code(parser) : take_callout(parser);
}

static rx_node_kind meaning_of(rx_opener_kind kind) {
    if (kind == RX_OPEN_FAIL) {
        return RX_NODE_SET;
    }
    return kind == RX_OPEN_CALLOUT || kind == RX_OPEN_SETTING ? RX_NODE_EMPTY : RX_NODE_OPAQUE;
}

rx_node *rx_parse_directive(rx_parser *parser, size_t start, const rx_opener *opener) {
    if (!take_rest(parser, opener)) {
        return rx_fail(parser, start, RX_CONSTRUCT_GROUP, "what this opens is malformed");
    }
    bool is_setting = opener->kind == RX_OPEN_SETTING || opener->kind == RX_OPEN_OPAQUE_SETTING;
    if (is_setting) {
        if (start != parser->settings_end) {
            return rx_fail(parser, start, RX_CONSTRUCT_FLAGS, "this can only open the pattern");
        }
        parser->settings_end = parser->at;
        rx_switch_variant(parser, &parser->modes, opener->text, true);
    }
    rx_node *node = rx_node_from(parser, start, meaning_of(opener->kind),
                                 is_setting ? RX_CONSTRUCT_FLAGS : RX_CONSTRUCT_GROUP);
    node->is_marker = true;
    return node;
}
