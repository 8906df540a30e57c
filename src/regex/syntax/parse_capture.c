/* The names and numbers of groups, and references to them. */
#include "regex/syntax/parser.h"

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
    uint32_t limit = parser->reader->max_name_bytes;
    return name.length > 0 ? limit == 0 || name.length <= limit : parser->reader->empty_names;
}

void rx_open_capture(rx_parser *parser, rx_text name) {
    if (parser->last_capture++ == parser->captures.count) {
        RX_PUSH(parser->arena, parser->captures, (rx_capture){0});
    }
    if (name.data) {
        parser->captures.items[parser->last_capture - 1].name = name;
    }
}

void rx_open_named_capture(rx_parser *parser, size_t start, uint32_t closer) {
    rx_text name = {"", 0};
    bool may_repeat = parser->reader->duplicate_names || parser->modes.duplicate_names;
    /* After a branch reset, the number may have been used before. */
    const rx_capture *same = parser->last_capture < parser->captures.count
                                 ? &parser->captures.items[parser->last_capture]
                                 : NULL;
    if (!rx_take_until(parser, closer, &name)) {
        rx_fail(parser, start, RX_CONSTRUCT_NAMED_GROUP, "the name of this group never ends");
    } else if (!is_valid_name(parser, name)) {
        rx_fail(parser, start, RX_CONSTRUCT_NAMED_GROUP, "this is not allowed as a group's name");
    } else if (same && same->name.data) {
        if (!rx_text_equal(same->name, name)) {
            rx_fail(parser, start, RX_CONSTRUCT_NAMED_GROUP,
                    "a group of this number has another name");
        }
    } else if (!may_repeat && find_named(&parser->captures, name)) {
        rx_fail(parser, start, RX_CONSTRUCT_NAMED_GROUP, "an earlier group has this name");
    }
    rx_open_capture(parser, name);
}

bool rx_any_is_named(const rx_captures *captures) {
    for (size_t i = 0; i < captures->count; i++) {
        if (captures->items[i].name.data) {
            return true;
        }
    }
    return false;
}

bool rx_pattern_has_names(rx_parser *parser) {
    parser->needs_all_captures = true;
    return parser->all_captures && rx_any_is_named(parser->all_captures);
}

static bool group_exists(rx_parser *parser, size_t number) {
    parser->needs_all_captures = true;
    if (parser->reader->names_hide_numbers && rx_pattern_has_names(parser)) {
        return false;
    }
    return !parser->all_captures || number <= parser->all_captures->count;
}

static rx_node *reference_node(rx_parser *parser, size_t start, size_t number, bool is_call) {
    rx_node *node = rx_node_from(parser, start, RX_NODE_OPAQUE, RX_CONSTRUCT_BACKREFERENCE);
    node->referent = (uint32_t)number;
    node->is_call = is_call;
    return node;
}

static rx_node *or_failure(rx_parser *parser, size_t start, rx_node *reference) {
    return reference ? reference
                     : rx_fail(parser, start, RX_CONSTRUCT_BACKREFERENCE,
                               "this refers to no group that can be used here");
}

static rx_node *reference_by_name(rx_parser *parser, size_t start, rx_text name, bool is_call) {
    bool strict = parser->reader->names_hide_numbers;
    const rx_captures *known = strict && !is_call ? &parser->captures : parser->all_captures;
    parser->needs_all_captures = true;
    if (!known) {
        return reference_node(parser, start, 0, is_call);
    }
    const rx_capture *capture = find_named(known, name);
    if (!capture) {
        return NULL;
    }
    size_t number = (size_t)(capture - known->items) + 1;
    rx_captures later = {known->items + number, known->count - number, 0};
    bool ambiguous = strict && is_call && find_named(&later, name);
    return ambiguous ? NULL : reference_node(parser, start, number, is_call);
}

/* `target` without a closing +N or -N. */
static rx_text without_level(rx_text target) {
    size_t end = target.length;
    while (end > 0 && rx_is_digit((unsigned char)target.data[end - 1])) {
        end--;
    }
    bool has_level = end > 1 && end < target.length &&
                     (target.data[end - 1] == '+' || target.data[end - 1] == '-');
    return has_level ? rx_text_slice(target, 0, end - 1) : target;
}

rx_node *rx_reference_to(rx_parser *parser, size_t start, rx_text target, bool is_call) {
    if (parser->reader->reference_levels && !is_call) {
        target = without_level(target);
    }
    bool forward = rx_text_starts_with(target, "+");
    bool backward = rx_text_starts_with(target, "-");
    size_t number = 0;
    for (size_t i = forward || backward; i < target.length; i++) {
        if (!rx_is_digit((unsigned char)target.data[i])) {
            return is_valid_name(parser, target) ? reference_by_name(parser, start, target, is_call)
                                                 : NULL;
        }
        number = number < LARGE_REFERENCE ? number * 10 + (size_t)(target.data[i] - '0') : number;
    }
    if (target.length == 0 || (number == 0 && (forward || backward || !is_call)) ||
        (backward && number > parser->last_capture)) {
        return NULL;
    }
    if (forward || backward) {
        number = forward ? parser->last_capture + number : parser->last_capture + 1 - number;
    }
    return group_exists(parser, number) ? reference_node(parser, start, number, is_call) : NULL;
}

rx_node *rx_parse_reference(rx_parser *parser, size_t start, uint32_t closer, bool is_call) {
    rx_text target;
    return or_failure(parser, start,
                      rx_take_until(parser, closer, &target)
                          ? rx_reference_to(parser, start, target, is_call)
                          : NULL);
}

rx_node *rx_parse_numbered_reference(rx_parser *parser, size_t start, rx_reference_style style) {
    const rx_captures *opened = &parser->captures;
    bool octal_start = rx_peek(parser) < '8';
    size_t limit = style == RX_REFER_TO_CLOSED_GROUP ? SMALL_REFERENCE : LARGE_REFERENCE;
    size_t number = 0;
    while (rx_is_digit(rx_peek(parser)) && number < limit) {
        number = number * 10 + (rx_take(parser) - '0');
    }
    bool by_size = style == RX_REFER_SMALL_OR_OPENED || style == RX_REFER_ONE_DIGIT_OR_OPENED;
    if (by_size && (octal_start || style == RX_REFER_ONE_DIGIT_OR_OPENED) &&
        number >= SMALL_REFERENCE && number > parser->last_capture) {
        return NULL;
    }
    bool usable = style == RX_REFER_TO_CLOSED_GROUP
                      ? number - 1 < opened->count && opened->items[number - 1].node != NULL
                      : number > 0 && group_exists(parser, number);
    if (!usable && by_size) {
        return rx_fail(parser, start, RX_CONSTRUCT_BACKREFERENCE, "this refers to no group");
    }
    return usable ? reference_node(parser, start, number, false) : NULL;
}

rx_node *rx_parse_named_reference(rx_parser *parser, size_t start, uint32_t closer,
                                  bool must_be_closed) {
    rx_text name;
    bool usable = rx_take_until(parser, closer, &name);
    if (usable && must_be_closed) {
        const rx_capture *capture = find_named(&parser->captures, name);
        usable = capture && capture->node;
    }
    return or_failure(parser, start, usable ? reference_by_name(parser, start, name, false) : NULL);
}
