/* The parser's cursor, and its errors. */
#include "regex/syntax/parser.h"

#include "base/buffer.h"
#include "base/limits.h"

const rx_node rx_blank_node = {0};

static const rx_set ascii_space = RX_SET('\t', '\r' + 1, ' ', ' ' + 1);

bool rx_eat_text(rx_parser *parser, const char *text) {
    return rx_symbols_match(&parser->symbols, parser->at, rx_text_of(text), &parser->at);
}

bool rx_take_until(rx_parser *parser, uint32_t closer, rx_text *text) {
    size_t length = 0;
    for (; rx_peek_at(parser, length) != closer; length++) {
        if (rx_peek_at(parser, length) == RX_END_OF_PATTERN) {
            return false;
        }
    }
    rx_buffer taken = {0};
    for (; length > 0; length--) {
        rx_buffer_add_code_point(&taken, rx_take(parser));
    }
    parser->at++;
    *text = rx_buffer_finish(&taken, parser->arena);
    return true;
}

bool rx_take_number(rx_parser *parser, uint32_t *number) {
    enum { HUGE_NUMBER = 1000000000 };
    size_t start = parser->at;
    for (*number = 0; rx_is_digit(rx_peek(parser));) {
        uint32_t digit = rx_take(parser) - '0';
        *number = *number < HUGE_NUMBER / 10 ? *number * 10 + digit : HUGE_NUMBER;
    }
    return parser->at > start;
}

bool rx_written_as(const rx_parser *parser, const rx_node *node, rx_text text) {
    size_t first = 0;
    for (size_t end = parser->symbols.count; first < end;) {
        size_t middle = (first + end) / 2;
        if (parser->symbols.items[middle].span.end <= node->span.start) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return rx_symbols_match(&parser->symbols, first, text, &first);
}

bool rx_skip_empty_quotes(rx_parser *parser, bool in_class) {
    const rx_escape_form *const *forms =
        in_class ? parser->reader->class_escapes : parser->reader->escapes;
    bool has_quotes = forms['Q'] && forms['Q']->kind == RX_ESCAPE_QUOTE;
    size_t start = parser->at;
    for (bool more = has_quotes; more;) {
        more = rx_eat_text(parser, "\\E") || (!parser->quoting && rx_eat_text(parser, "\\Q\\E"));
        parser->quoting &= !more;
    }
    return parser->at > start;
}

void rx_skip_verbose(rx_parser *parser) {
    if (!parser->modes.verbose || parser->quoting) {
        return;
    }
    rx_set space = rx_named_members(parser, "verbose-space", ascii_space);
    bool in_comment = false;
    for (; !rx_at_end(parser); parser->at++) {
        uint32_t character = rx_peek(parser);
        in_comment = character == '#' || (in_comment && character != '\n');
        if (!in_comment && !rx_set_contains(space, character)) {
            return;
        }
    }
}

rx_span rx_span_from(const rx_parser *parser, size_t start) {
    const rx_symbols *symbols = &parser->symbols;
    if (start < parser->at) {
        return (rx_span){symbols->items[start].span.start, symbols->items[parser->at - 1].span.end};
    }
    uint32_t place = 0;
    if (start < symbols->count) {
        place = symbols->items[start].span.start;
    } else if (symbols->count > 0) {
        place = symbols->items[symbols->count - 1].span.end;
    }
    return (rx_span){place, place};
}

rx_node *rx_node_from(rx_parser *parser, size_t start, rx_node_kind kind, rx_construct construct) {
    return rx_node_new(parser->arena, kind, construct, rx_span_from(parser, start));
}

rx_node *rx_fail_on(rx_parser *parser, rx_span span, rx_construct construct, const char *reason) {
    if (!parser->error.reason) {
        parser->error = (rx_syntax_error){construct, span, reason, RX_ERROR_REFUSES};
    }
    parser->at = parser->symbols.count;
    return rx_node_new(parser->arena, RX_NODE_EMPTY, construct, span);
}

rx_node *rx_fail(rx_parser *parser, size_t start, rx_construct construct, const char *reason) {
    return rx_fail_on(parser, rx_span_from(parser, start), construct, reason);
}

void rx_check_depth(rx_parser *parser, size_t start, unsigned depth) {
    uint32_t theirs = parser->reader->max_depth;
    bool ours = theirs == 0 || theirs > RX_MAX_PATTERN_DEPTH;
    uint32_t limit = ours ? RX_MAX_PATTERN_DEPTH : theirs;
    if (depth > limit && !parser->error.reason) {
        rx_fail(parser, start, RX_CONSTRUCT_OTHER,
                rx_format(parser->arena, "the pattern is nested more than %u deep", limit));
        parser->error.effect = ours ? RX_ERROR_UNKNOWN : RX_ERROR_REFUSES;
    }
}
