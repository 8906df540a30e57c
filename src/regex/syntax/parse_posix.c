/* POSIX classes such as [:alpha:], and what looks like one. */
#include "base/memory.h"
#include "regex/syntax/parser.h"

static const struct {
    const char *name;
    rx_set members;
} posix_classes[] = {
    {"alnum", RX_SET('0', '9' + 1, 'A', 'Z' + 1, 'a', 'z' + 1)},
    {"alpha", RX_SET('A', 'Z' + 1, 'a', 'z' + 1)},
    {"ascii", RX_SET(0, 0x80)},
    {"blank", RX_SET('\t', '\t' + 1, ' ', ' ' + 1)},
    {"cntrl", RX_SET(0, ' ', 0x7F, 0x80)},
    {"digit", RX_SET('0', '9' + 1)},
    {"graph", RX_SET('!', '~' + 1)},
    {"lower", RX_SET('a', 'z' + 1)},
    {"print", RX_SET(' ', '~' + 1)},
    {"punct", RX_SET('!', '0', ':', 'A', '[', 'a', '{', '~' + 1)},
    {"space", RX_SET('\t', '\r' + 1, ' ', ' ' + 1)},
    {"upper", RX_SET('A', 'Z' + 1)},
    {"word", RX_SET('0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1)},
    {"xdigit", RX_SET('0', '9' + 1, 'A', 'F' + 1, 'a', 'f' + 1)},
};

static bool ends_here(const rx_parser *parser, size_t ahead, uint32_t sign) {
    return rx_peek_at(parser, ahead) == sign && rx_peek_at(parser, ahead + 1) == ']';
}

/* How far it is to the sign that ends what opens here with '[' and `sign`; 0 if nothing does. */
static size_t distance_to_end(rx_parser *parser, uint32_t sign) {
    if (rx_peek(parser) != '[' || rx_peek_at(parser, 1) != sign) {
        return 0;
    }
    bool delimited = parser->reader->posix_classes == RX_POSIX_DELIMITED;
    /* Without this, a long row of openers would be searched to its end from each. */
    bool remembers = !delimited && sign == ':' && !parser->reader->posix_extras;
    if (remembers && parser->unclosed_posix && parser->at >= parser->unclosed_posix) {
        return 0;
    }
    size_t ahead = 2;
    for (; !ends_here(parser, ahead, sign); ahead++) {
        uint32_t here = rx_peek_at(parser, ahead);
        uint32_t next = rx_peek_at(parser, ahead + 1);
        bool reopens = parser->reader->posix_extras && here == '[' && next == sign;
        if (here == RX_END_OF_PATTERN || (delimited && (here == ']' || reopens))) {
            parser->unclosed_posix = remembers ? parser->at : 0;
            return 0;
        }
        bool escapable = next == ']' || next == '\\' || parser->reader->nested_classes;
        ahead += delimited && here == '\\' && escapable;
    }
    return ahead;
}

static rx_node *refuse(rx_parser *parser, size_t length, const char *reason) {
    size_t start = parser->at;
    parser->at += length + 2;
    return rx_fail(parser, start, RX_CONSTRUCT_POSIX_CLASS, reason);
}

static rx_node *refuse_collating(rx_parser *parser) {
    uint32_t sign = rx_peek_at(parser, 1);
    size_t length = parser->reader->posix_extras && (sign == '.' || sign == '=')
                        ? distance_to_end(parser, sign)
                        : 0;
    return length ? refuse(parser, length, "collating elements are not supported") : NULL;
}

static rx_node *parse_known(rx_parser *parser) {
    size_t start = parser->at;
    if (!rx_eat_text(parser, "[:")) {
        return NULL;
    }
    bool negated = rx_eat(parser, '^');
    size_t name_start = parser->at;
    for (size_t i = 0; i < RX_COUNT(posix_classes); i++) {
        if (rx_eat_text(parser, posix_classes[i].name) && rx_eat_text(parser, ":]")) {
            const char *own = rx_format(parser->arena, "posix-%s", posix_classes[i].name);
            return rx_class_node(parser, start, RX_CONSTRUCT_POSIX_CLASS,
                                 rx_named_members(parser, own, posix_classes[i].members), negated);
        }
        parser->at = name_start;
    }
    parser->at = start;
    return NULL;
}

static bool opens_with_known_name(const rx_parser *parser) {
    size_t name = parser->at + 2 + (rx_peek_at(parser, 2) == '^');
    size_t end = 0;
    for (size_t i = 0; i < RX_COUNT(posix_classes); i++) {
        if (rx_symbols_match(&parser->symbols, name, rx_text_of(posix_classes[i].name), &end)) {
            return true;
        }
    }
    return false;
}

rx_node *rx_parse_posix(rx_parser *parser) {
    if (parser->reader->posix_classes == RX_POSIX_NONE || parser->quoting) {
        return NULL;
    }
    rx_node *known = parse_known(parser);
    if (known || parser->reader->posix_classes == RX_POSIX_KNOWN) {
        return known;
    }
    size_t length = distance_to_end(parser, ':');
    /* With a colon in an unknown name, the bracket is a member and opens no nested class. */
    bool may_be_member =
        length > 0 && parser->reader->nested_classes && !opens_with_known_name(parser);
    for (size_t ahead = 2; may_be_member && ahead < length; ahead++) {
        if (rx_peek_at(parser, ahead) == ':') {
            size_t start = parser->at++;
            return rx_character_node(parser, start, RX_CONSTRUCT_LITERAL, '[');
        }
    }
    return length ? refuse(parser, length, "there is no such POSIX class")
                  : refuse_collating(parser);
}

rx_node *rx_parse_outer_posix(rx_parser *parser) {
    size_t start = parser->at;
    if (!parser->reader->posix_extras) {
        return NULL;
    }
    bool opens_word = rx_eat_text(parser, "[[:<:]]");
    if (opens_word || rx_eat_text(parser, "[[:>:]]")) {
        /* It stands for two assertions, of which a quantifier takes only the second. */
        return rx_at_quantifier(parser)
                   ? rx_node_from(parser, start, RX_NODE_OPAQUE, RX_CONSTRUCT_BOUNDARY)
                   : rx_assertion_node(parser, start,
                                       opens_word ? RX_ASSERT_WORD_START : RX_ASSERT_WORD_END);
    }
    size_t length = distance_to_end(parser, ':');
    return length ? refuse(parser, length, "a POSIX class must stand inside a class")
                  : refuse_collating(parser);
}
