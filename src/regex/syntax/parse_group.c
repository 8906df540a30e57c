/* Everything that opens with a parenthesis. */
#include "regex/syntax/parser.h"

static const char never_closed[] = "this '(' is never closed";

/* Of equal openers the last wins, which a profile put over an inherited one. */
const rx_opener *rx_take_opener(rx_parser *parser) {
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

static void parse_inside(rx_parser *parser, size_t start, rx_node *group, rx_modes modes) {
    rx_modes outer = parser->modes;
    uint32_t limit = parser->reader->max_group_depth;
    parser->modes = modes;
    rx_check_depth(parser, start, ++parser->depth);
    if (limit && parser->depth > limit) {
        rx_fail(parser, start, RX_CONSTRUCT_GROUP,
                rx_format(parser->arena, "groups are nested more than %u deep", limit));
    }
    rx_node_adopt(parser->arena, group, rx_parse_choice(parser));
    parser->depth--;
    parser->modes = outer;
    group->span = rx_span_from(parser, start);
}

static rx_node *close_group(rx_parser *parser, size_t start, rx_node *group) {
    if (!rx_eat(parser, ')')) {
        return rx_fail_on(parser, group->mark, RX_CONSTRUCT_GROUP, never_closed);
    }
    group->span = rx_span_from(parser, start);
    return group;
}

rx_node *rx_parse_body(rx_parser *parser, size_t start, rx_construct construct, rx_group_kind kind,
                       rx_modes modes) {
    rx_node *node = rx_node_from(parser, start, RX_NODE_GROUP, construct);
    size_t capture = parser->last_capture;
    node->group = kind;
    modes.resets_branches = false;
    parse_inside(parser, start, node, modes);
    if (kind == RX_GROUP_CAPTURE && !parser->captures.items[capture - 1].node) {
        parser->captures.items[capture - 1].node = node;
    }
    return close_group(parser, start, node);
}

static rx_node *parse_branch_reset(rx_parser *parser, size_t start) {
    rx_node *node = rx_node_from(parser, start, RX_NODE_GROUP, RX_CONSTRUCT_GROUP);
    rx_modes modes = parser->modes;
    modes.resets_branches = true;
    parse_inside(parser, start, node, modes);
    return close_group(parser, start, node);
}

static rx_node *parse_lookaround(rx_parser *parser, size_t start, rx_opener_kind kind) {
    bool behind = kind == RX_OPEN_BEHIND || kind == RX_OPEN_NOT_BEHIND;
    rx_modes modes = parser->modes;
    modes.in_lookaround = true;
    rx_node *node = rx_parse_body(parser, start, RX_CONSTRUCT_LOOKAROUND,
                                  behind ? RX_GROUP_BEHIND : RX_GROUP_AHEAD, modes);
    node->negated = kind == RX_OPEN_NOT_AHEAD || kind == RX_OPEN_NOT_BEHIND;
    return node;
}

/* Flags without a group hold from here on, or else, alone, for the whole pattern. */
static void keep_flags(rx_parser *parser, size_t start, rx_modes modes) {
    if (parser->reader->flag_placement != RX_FLAGS_OVERALL || parser->error.reason) {
        parser->modes = modes;
        return;
    }
    rx_modes *alone = RX_NEW(parser->arena, rx_modes);
    bool opaque = false;
    parser->at = start;
    rx_take_opener(parser);
    rx_parse_flags(parser, start, alone, &opaque);
    parser->overall_modes = alone;
}

static rx_node *parse_flag_group(rx_parser *parser, size_t start) {
    rx_modes modes = parser->modes;
    bool opaque = false;
    rx_node *node = NULL;
    if (rx_parse_flags(parser, start, &modes, &opaque)) {
        node = rx_parse_body(parser, start, RX_CONSTRUCT_FLAGS, RX_GROUP_PLAIN, modes);
    } else if (parser->reader->flags_open_group) {
        node = rx_node_from(parser, start, RX_NODE_GROUP, RX_CONSTRUCT_FLAGS);
        parse_inside(parser, start, node, modes);
    } else {
        keep_flags(parser, start, modes);
        node = rx_node_from(parser, start, RX_NODE_EMPTY, RX_CONSTRUCT_FLAGS);
        node->is_marker = true;
    }
    if (opaque && parser->reader->flags_open_group && !rx_at_end(parser)) {
        return rx_fail(parser, start, RX_CONSTRUCT_FLAGS, "this flag must cover the whole pattern");
    }
    node->kind = opaque ? RX_NODE_OPAQUE : node->kind;
    return node;
}

static bool at_numbered_call(const rx_parser *parser) {
    bool has_sign = rx_peek(parser) == '+' || rx_peek(parser) == '-';
    return parser->reader->numbered_calls && rx_is_digit(rx_peek_at(parser, has_sign));
}

static rx_node *parse_call(rx_parser *parser, size_t start, const rx_opener *opener) {
    rx_node *node = rx_text_ends_with(opener->text, ")")
                        ? rx_node_from(parser, start, RX_NODE_OPAQUE, RX_CONSTRUCT_BACKREFERENCE)
                        : rx_parse_named_reference(parser, start, ')', false);
    node->is_call = true;
    return node;
}

static rx_node *parse_opaque_body(rx_parser *parser, size_t start) {
    rx_node *node = rx_parse_body(parser, start, RX_CONSTRUCT_GROUP, RX_GROUP_PLAIN, parser->modes);
    node->kind = RX_NODE_OPAQUE;
    return node;
}

static rx_node *parse_unnamed(rx_parser *parser, size_t start) {
    bool captures = !parser->modes.no_capture;
    if (captures) {
        rx_open_capture(parser, (rx_text){0});
    }
    return rx_parse_body(parser, start, RX_CONSTRUCT_GROUP,
                         captures ? RX_GROUP_CAPTURE : RX_GROUP_PLAIN, parser->modes);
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

void rx_skip_ignored(rx_parser *parser) {
    for (size_t start = SIZE_MAX; start != parser->at && !parser->quoting;) {
        start = parser->at;
        rx_skip_verbose(parser);
        rx_skip_empty_quotes(parser, false);
        size_t here = parser->at;
        const rx_opener *opener = rx_peek(parser) == '(' ? rx_take_opener(parser) : NULL;
        if (opener && opener->kind == RX_OPEN_COMMENT) {
            skip_comment(parser, here);
        } else {
            parser->at = here;
        }
    }
}

/* Takes the opener of a look-around for which the reader has none of its own. */
static bool take_foreign_lookaround(rx_parser *parser, size_t start, const rx_opener *opener) {
    size_t end = parser->at;
    if (opener && opener->kind != RX_OPEN_REJECT && opener->kind != RX_OPEN_FLAGS) {
        return false;
    }
    parser->at = start;
    if (rx_eat_text(parser, "(?=") || rx_eat_text(parser, "(?!") || rx_eat_text(parser, "(?<=") ||
        rx_eat_text(parser, "(?<!")) {
        return true;
    }
    parser->at = end;
    return false;
}

rx_node *rx_parse_group(rx_parser *parser) {
    size_t start = parser->at;
    const rx_opener *opener = rx_take_opener(parser);
    if (take_foreign_lookaround(parser, start, opener)) {
        return rx_fail(parser, start, RX_CONSTRUCT_LOOKAROUND, "look-around is not supported");
    }
    if (!opener && !rx_eat(parser, '?')) {
        return parse_unnamed(parser, start);
    }
    switch (opener ? opener->kind : RX_OPEN_REJECT) {
    case RX_OPEN_REJECT:
        return rx_fail(parser, start, RX_CONSTRUCT_GROUP,
                       "this kind of group or flag is not supported");
    case RX_OPEN_PLAIN:
        return rx_parse_body(parser, start, RX_CONSTRUCT_GROUP, RX_GROUP_PLAIN, parser->modes);
    case RX_OPEN_NAMED:
        rx_open_named_capture(parser, start, rx_text_ends_with(opener->text, "'") ? '\'' : '>');
        return rx_parse_body(parser, start, RX_CONSTRUCT_NAMED_GROUP, RX_GROUP_CAPTURE,
                             parser->modes);
    case RX_OPEN_ATOMIC:
        return rx_parse_body(parser, start, RX_CONSTRUCT_ATOMIC, RX_GROUP_ATOMIC, parser->modes);
    case RX_OPEN_FLAGS:
        return at_numbered_call(parser) ? rx_parse_reference(parser, start, ')', true)
                                        : parse_flag_group(parser, start);
    case RX_OPEN_COMMENT:
        return skip_comment(parser, start);
    case RX_OPEN_SKIP:
        return skip_body(parser, start, RX_NODE_EMPTY, RX_CONSTRUCT_LOOKAROUND);
    case RX_OPEN_OPAQUE:
        return rx_text_ends_with(opener->text, ")")
                   ? rx_node_from(parser, start, RX_NODE_OPAQUE, RX_CONSTRUCT_GROUP)
                   : skip_body(parser, start, RX_NODE_OPAQUE, RX_CONSTRUCT_GROUP);
    case RX_OPEN_OPAQUE_BODY:
        return parse_opaque_body(parser, start);
    case RX_OPEN_BRANCH_RESET:
        return parse_branch_reset(parser, start);
    case RX_OPEN_BACKREFERENCE:
    case RX_OPEN_ANY_BACKREFERENCE:
        return rx_parse_named_reference(parser, start, ')', opener->kind == RX_OPEN_BACKREFERENCE);
    case RX_OPEN_CALL:
        return parse_call(parser, start, opener);
    case RX_OPEN_CONDITIONAL:
    case RX_OPEN_TEST_CONDITIONAL:
    case RX_OPEN_FREE_CONDITIONAL:
        return rx_parse_conditional(parser, start, opener->kind);
    case RX_OPEN_AHEAD:
    case RX_OPEN_NOT_AHEAD:
    case RX_OPEN_BEHIND:
    case RX_OPEN_NOT_BEHIND:
        return parse_lookaround(parser, start, opener->kind);
    default:
        return rx_parse_directive(parser, start, opener);
    }
}
