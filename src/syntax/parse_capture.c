/* The names and numbers of groups, and references to them. */
#include "syntax/parser.h"

enum { SMALL_REFERENCE = 10, LARGE_REFERENCE = 100000000 };

static const rx_capture *find_named(const rx_captures *captures, rx_text name) {
    for (size_t i = 0; i < captures->count; i++) {
        if (captures->items[i].name.data && rx_text_equal(captures->items[i].name, name)) {
            return &captures->items[i];
        }
    }
    return NULL;
}

static bool is_valid_name(const rx_parser *parser, rx_text name) {
    for (size_t offset = 0; offset < name.length;) {
        rx_set allowed = rx_named_members(parser, offset ? "name-rest" : "name-start", rx_set_all);
        if (!rx_set_contains(allowed, rx_utf8_next(name, &offset))) {
            return false;
        }
    }
    return name.length > 0 || parser->reader->empty_names;
}

void rx_open_named_capture(rx_parser *parser, size_t start, uint32_t closer) {
    rx_text name = {"", 0};
    bool may_repeat = parser->reader->duplicate_names || parser->modes.duplicate_names;
    if (!rx_take_until(parser, closer, &name)) {
        rx_fail(parser, start, RX_CONSTRUCT_NAMED_GROUP, "the name of this group never ends");
    } else if (!is_valid_name(parser, name)) {
        rx_fail(parser, start, RX_CONSTRUCT_NAMED_GROUP, "this is not allowed as a group's name");
    } else if (!may_repeat && find_named(&parser->captures, name)) {
        rx_fail(parser, start, RX_CONSTRUCT_NAMED_GROUP, "an earlier group has this name");
    }
    RX_PUSH(parser->arena, parser->captures, (rx_capture){.name = name});
}

bool rx_pattern_has_names(rx_parser *parser) {
    parser->needs_all_captures = true;
    for (size_t i = 0; parser->all_captures && i < parser->all_captures->count; i++) {
        if (parser->all_captures->items[i].name.data) {
            return true;
        }
    }
    return false;
}

static bool group_exists(rx_parser *parser, size_t number) {
    parser->needs_all_captures = true;
    return !parser->all_captures || number <= parser->all_captures->count;
}

rx_node *rx_parse_numbered_reference(rx_parser *parser, size_t start, rx_reference_style style) {
    const rx_captures *opened = &parser->captures;
    bool octal_start = rx_peek(parser) < '8';
    size_t limit = style == RX_REFER_TO_CLOSED_GROUP ? SMALL_REFERENCE : LARGE_REFERENCE;
    size_t number = 0;
    while (rx_is_digit(rx_peek(parser)) && number < limit) {
        number = number * 10 + (rx_take(parser) - '0');
    }
    if (style == RX_REFER_SMALL_OR_OPENED && octal_start && number >= SMALL_REFERENCE &&
        number > opened->count) {
        return NULL;
    }
    bool usable = style == RX_REFER_TO_CLOSED_GROUP
                      ? number - 1 < opened->count && opened->items[number - 1].closed
                      : number > 0 && group_exists(parser, number);
    if (!usable && style == RX_REFER_SMALL_OR_OPENED) {
        return rx_fail(parser, start, RX_CONSTRUCT_BACKREFERENCE, "this refers to no group");
    }
    return usable ? rx_node_from(parser, start, RX_NODE_OPAQUE, RX_CONSTRUCT_BACKREFERENCE) : NULL;
}

rx_node *rx_parse_named_reference(rx_parser *parser, size_t start, uint32_t closer,
                                  bool must_be_closed) {
    rx_text name;
    bool usable = rx_take_until(parser, closer, &name);
    if (usable && must_be_closed) {
        const rx_capture *capture = find_named(&parser->captures, name);
        usable = capture && capture->closed;
    } else if (usable) {
        parser->needs_all_captures = true;
        usable = !parser->all_captures || find_named(parser->all_captures, name);
    }
    return usable ? rx_node_from(parser, start, RX_NODE_OPAQUE, RX_CONSTRUCT_BACKREFERENCE)
                  : rx_fail(parser, start, RX_CONSTRUCT_BACKREFERENCE,
                            "this refers to no group that can be used here");
}
