/* Conditionals, (?(CONDITION)YES|NO). All of them are opaque; only their form is checked. */
#include "regex/syntax/parser.h"

static void fail(rx_parser *parser, size_t start, const char *reason) {
    rx_fail(parser, start, RX_CONSTRUCT_BACKREFERENCE, reason);
}

static void read_plain_condition(rx_parser *parser, size_t start) {
    if (!rx_is_digit(rx_peek(parser))) {
        rx_parse_named_reference(parser, start, ')', false);
    } else if (!rx_parse_numbered_reference(parser, start, RX_REFER_TO_ANY_GROUP) ||
               !rx_eat(parser, ')')) {
        fail(parser, start, "this refers to no group");
    }
}

/* False, without moving, unless a group is named in angle brackets or quotes. */
static bool read_delimited(rx_parser *parser, size_t start, bool takes_numbers) {
    uint32_t opener = rx_peek(parser);
    if (!rx_eat(parser, '<') && !rx_eat(parser, '\'')) {
        return false;
    }
    uint32_t closer = opener == '<' ? '>' : opener;
    if (takes_numbers) {
        rx_parse_reference(parser, start, closer, false);
    } else {
        rx_parse_named_reference(parser, start, closer, false);
    }
    if (!rx_eat(parser, ')')) {
        fail(parser, start, "this condition never ends");
    }
    return true;
}

/* The look-around, perhaps after a callout, is left to be read with the first branch. */
static void expect_lookaround(rx_parser *parser, size_t start) {
    size_t condition = --parser->at;
    rx_skip_ignored(parser);
    size_t here = parser->at;
    const rx_opener *opener = rx_peek(parser) == '(' ? rx_take_opener(parser) : NULL;
    if (opener && opener->kind == RX_OPEN_CALLOUT) {
        rx_parse_directive(parser, here, opener);
        opener = rx_peek(parser) == '(' ? rx_take_opener(parser) : NULL;
    }
    if (!opener || opener->kind < RX_OPEN_AHEAD || opener->kind > RX_OPEN_NOT_BEHIND) {
        fail(parser, start, "this condition is no look-around");
    }
    parser->at = parser->error.reason ? parser->at : condition;
}

static void read_version_test(rx_parser *parser, size_t start) {
    uint32_t number = 0;
    if (!rx_take_number(parser, &number) ||
        (rx_eat(parser, '.') && !rx_take_number(parser, &number)) || !rx_eat(parser, ')')) {
        fail(parser, start, "this is no version");
    }
}

/* Returns how many branches may follow. */
static size_t read_test(rx_parser *parser, size_t start) {
    if (rx_eat_text(parser, "DEFINE)")) {
        return 1;
    }
    if (rx_peek(parser) == '?' || rx_peek(parser) == '*') {
        expect_lookaround(parser, start);
    } else if (rx_eat_text(parser, "VERSION=") || rx_eat_text(parser, "VERSION>=")) {
        read_version_test(parser, start);
    } else if (rx_eat_text(parser, "R&")) {
        rx_parse_named_reference(parser, start, ')', false);
    } else if (rx_peek(parser) == 'R' && rx_is_digit(rx_peek_at(parser, 1))) {
        parser->at++;
        rx_parse_reference(parser, start, ')', true);
    } else if (!rx_eat_text(parser, "R)") && !read_delimited(parser, start, false)) {
        rx_parse_reference(parser, start, ')', false);
    }
    return 2;
}

/* A group, or else any pattern, which then needs a branch. */
static void read_free_condition(rx_parser *parser, size_t start) {
    uint32_t first = rx_peek(parser);
    if (rx_is_digit(first) || first == '+' || first == '-') {
        rx_parse_reference(parser, start, ')', false);
    } else if (!read_delimited(parser, start, true)) {
        if (first == '*' || (first == '?' && rx_peek_at(parser, 1) == '{')) {
            parser->at--;
            rx_parse_group(parser);
        } else {
            rx_parse_body(parser, start, RX_CONSTRUCT_GROUP, RX_GROUP_PLAIN, parser->modes);
        }
        if (rx_peek(parser) == ')') {
            fail(parser, start, "this conditional has no branch");
        }
    }
}

rx_node *rx_parse_conditional(rx_parser *parser, size_t start, rx_opener_kind kind) {
    size_t branches = 2;
    if (kind == RX_OPEN_TEST_CONDITIONAL) {
        branches = read_test(parser, start);
    } else if (kind == RX_OPEN_FREE_CONDITIONAL) {
        read_free_condition(parser, start);
        branches = SIZE_MAX;
    } else {
        read_plain_condition(parser, start);
    }
    rx_node *node =
        rx_parse_body(parser, start, RX_CONSTRUCT_BACKREFERENCE, RX_GROUP_PLAIN, parser->modes);
    const rx_node *body = node->children.count ? node->children.items[0] : node;
    if (body->kind == RX_NODE_CHOICE && body->children.count > branches) {
        fail(parser, start,
             branches == 1 ? "a definition has one branch"
                           : "a conditional has at most two branches");
    }
    node->kind = RX_NODE_OPAQUE;
    return node;
}
