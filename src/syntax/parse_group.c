/* Everything that opens with a parenthesis. */
#include "syntax/parser.h"

static const char never_closed[] = "this '(' is never closed";

/* The longest opener here; of equals the last, which a profile put over an inherited one. */
static const rx_opener *take_opener(rx_parser *parser) {
    const rx_opener *best = NULL;
    size_t best_end = parser->at + 1;
    for (size_t i = 0; i < parser->reader->openers.count; i++) {
        const rx_opener *opener = &parser->reader->openers.items[i];
        size_t end = 0;
        if (rx_symbols_match(&parser->symbols, parser->at, opener->text, &end) && end >= best_end) {
            best = opener;
            best_end = end;
        }
    }
    parser->at = best_end;
    return best;
}

/* Parses up to the closing parenthesis under `modes`, which end there. */
static rx_node *parse_body(rx_parser *parser, size_t start, rx_construct construct,
                           rx_group_kind kind, rx_modes modes) {
    rx_node *node = rx_node_from(parser, start, RX_NODE_GROUP, construct);
    node->group = kind;
    rx_modes outer = parser->modes;
    size_t capture = parser->captures.count;
    parser->modes = modes;
    rx_check_depth(parser, start, ++parser->depth);
    rx_node_adopt(parser->arena, node, rx_parse_choice(parser));
    parser->depth--;
    parser->modes = outer;
    if (!rx_eat(parser, ')')) {
        return rx_fail_on(parser, node->mark, RX_CONSTRUCT_GROUP, never_closed);
    }
    if (kind == RX_GROUP_CAPTURE) {
        parser->captures.items[capture - 1].closed = true;
    }
    node->span = rx_span_from(parser, start);
    return node;
}

static bool has_fixed_width(const rx_node *node, bool by_branch) {
    if (by_branch && node->kind == RX_NODE_CHOICE) {
        for (size_t i = 0; i < node->children.count; i++) {
            if (!has_fixed_width(node->children.items[i], false)) {
                return false;
            }
        }
        return true;
    }
    rx_width width = rx_node_width(node);
    return width.min == width.max;
}

static rx_node *parse_lookaround(rx_parser *parser, size_t start, rx_opener_kind kind) {
    const rx_reader *reader = parser->reader;
    bool behind = kind == RX_OPEN_BEHIND || kind == RX_OPEN_NOT_BEHIND;
    rx_node *node = parse_body(parser, start, RX_CONSTRUCT_LOOKAROUND,
                               behind ? RX_GROUP_BEHIND : RX_GROUP_AHEAD, parser->modes);
    node->negated = kind == RX_OPEN_NOT_AHEAD || kind == RX_OPEN_NOT_BEHIND;
    if (behind && node->kind == RX_NODE_GROUP && reader->look_behind != RX_BEHIND_ANY &&
        !has_fixed_width(node->children.items[0], reader->look_behind != RX_BEHIND_FIXED)) {
        return rx_fail(parser, start, RX_CONSTRUCT_LOOKAROUND,
                       "a look-behind must have a fixed length");
    }
    return node;
}

static rx_node *parse_flag_group(rx_parser *parser, size_t start) {
    rx_modes modes = parser->modes;
    bool opaque = false;
    rx_node *node = NULL;
    if (rx_parse_flags(parser, start, &modes, &opaque)) {
        node = parse_body(parser, start, RX_CONSTRUCT_FLAGS, RX_GROUP_PLAIN, modes);
    } else {
        parser->modes = modes;
        node = rx_node_from(parser, start, RX_NODE_EMPTY, RX_CONSTRUCT_FLAGS);
    }
    node->kind = opaque ? RX_NODE_OPAQUE : node->kind;
    return node;
}

/* Moves past the closing parenthesis, looking only at escapes, classes and nesting. */
static rx_node *skip_body(rx_parser *parser, size_t start, rx_node_kind kind,
                          rx_construct construct) {
    rx_span opener = rx_span_from(parser, start);
    bool in_class = false;
    for (size_t depth = 1; depth > 0;) {
        uint32_t character = rx_take(parser);
        if (character == RX_END_OF_PATTERN) {
            return rx_fail_on(parser, opener, RX_CONSTRUCT_GROUP, never_closed);
        }
        if (character == '\\') {
            rx_take(parser);
        } else if (in_class || character == '[') {
            in_class = character != ']';
        } else if (character == '(' || character == ')') {
            depth = character == '(' ? depth + 1 : depth - 1;
        }
    }
    return rx_node_from(parser, start, kind, construct);
}

static rx_node *skip_comment(rx_parser *parser, size_t start) {
    rx_span opener = rx_span_from(parser, start);
    while (!rx_eat(parser, ')')) {
        if (rx_at_end(parser)) {
            return rx_fail_on(parser, opener, RX_CONSTRUCT_GROUP, never_closed);
        }
        if (rx_take(parser) == '\\' && parser->reader->comment_escapes) {
            rx_take(parser);
        }
    }
    return NULL;
}

static rx_node *parse_conditional(rx_parser *parser, size_t start) {
    if (rx_is_digit(rx_peek(parser))) {
        if (!rx_parse_numbered_reference(parser, start, RX_REFER_TO_ANY_GROUP) ||
            !rx_eat(parser, ')')) {
            return rx_fail(parser, start, RX_CONSTRUCT_BACKREFERENCE, "this refers to no group");
        }
    } else {
        rx_parse_named_reference(parser, start, ')', false);
    }
    rx_node *node =
        parse_body(parser, start, RX_CONSTRUCT_BACKREFERENCE, RX_GROUP_PLAIN, parser->modes);
    const rx_node *body = node->children.count ? node->children.items[0] : node;
    if (body->kind == RX_NODE_CHOICE && body->children.count > 2) {
        return rx_fail(parser, start, RX_CONSTRUCT_BACKREFERENCE,
                       "a conditional has at most two branches");
    }
    node->kind = RX_NODE_OPAQUE;
    return node;
}

rx_node *rx_parse_group(rx_parser *parser) {
    size_t start = parser->at;
    const rx_opener *opener = take_opener(parser);
    if (!opener && !rx_eat(parser, '?')) {
        RX_PUSH(parser->arena, parser->captures, (rx_capture){0});
        return parse_body(parser, start, RX_CONSTRUCT_GROUP, RX_GROUP_CAPTURE, parser->modes);
    }
    switch (opener ? opener->kind : RX_OPEN_REJECT) {
    case RX_OPEN_REJECT:
        return rx_fail(parser, start, RX_CONSTRUCT_GROUP,
                       "this kind of group or flag is not supported");
    case RX_OPEN_PLAIN:
        return parse_body(parser, start, RX_CONSTRUCT_GROUP, RX_GROUP_PLAIN, parser->modes);
    case RX_OPEN_NAMED:
        rx_open_named_capture(parser, start, rx_text_ends_with(opener->text, "'") ? '\'' : '>');
        return parse_body(parser, start, RX_CONSTRUCT_NAMED_GROUP, RX_GROUP_CAPTURE, parser->modes);
    case RX_OPEN_ATOMIC:
        return parse_body(parser, start, RX_CONSTRUCT_ATOMIC, RX_GROUP_ATOMIC, parser->modes);
    case RX_OPEN_FLAGS:
        return parse_flag_group(parser, start);
    case RX_OPEN_COMMENT:
        return skip_comment(parser, start);
    case RX_OPEN_SKIP:
        return skip_body(parser, start, RX_NODE_EMPTY, RX_CONSTRUCT_LOOKAROUND);
    case RX_OPEN_OPAQUE:
        return skip_body(parser, start, RX_NODE_OPAQUE, RX_CONSTRUCT_GROUP);
    case RX_OPEN_BACKREFERENCE:
        return rx_parse_named_reference(parser, start, ')', true);
    case RX_OPEN_CONDITIONAL:
        return parse_conditional(parser, start);
    default:
        return parse_lookaround(parser, start, opener->kind);
    }
}
