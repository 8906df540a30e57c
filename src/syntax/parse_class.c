/* Bracketed classes, with their ranges, POSIX names, nesting and set operations. */
#include "base/memory.h"
#include "syntax/parser.h"

typedef struct {
    rx_parser *parser;
    rx_node *node;
    RX_VECTOR(rx_set) operand; /* the items since the last operator */
    bool opaque;
} class_builder;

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

static rx_node *parse_brackets(rx_parser *parser);

static void skip_blanks(rx_parser *parser) {
    if (parser->reader->verbose_classes) {
        rx_skip_verbose(parser);
    }
}

static bool has_operator(const rx_reader *reader, uint32_t character) {
    const char doubled[] = {(char)character, (char)character};
    return character < RX_FIRST_NON_ASCII &&
           rx_strings_contain(&reader->class_operators, (rx_text){doubled, sizeof doubled});
}

static bool at_operator(const rx_parser *parser) {
    return !parser->quoting && rx_peek(parser) == rx_peek_at(parser, 1) &&
           has_operator(parser->reader, rx_peek(parser));
}

static void add(class_builder *builder, rx_node *item) {
    rx_parser *parser = builder->parser;
    if (item->is_character) {
        item->set = rx_apply_case(parser, item->set);
    }
    builder->opaque |= item->kind == RX_NODE_OPAQUE;
    rx_node_adopt(parser->arena, builder->node, item);
    RX_PUSH(parser->arena, builder->operand, item->set);
}

/* NULL, without moving, if no POSIX class is here. */
static rx_node *parse_posix(rx_parser *parser) {
    size_t start = parser->at;
    if (parser->reader->posix_classes == RX_POSIX_NONE || !rx_eat_text(parser, "[:")) {
        return NULL;
    }
    bool negated = rx_eat(parser, '^');
    rx_text name;
    if (rx_take_until(parser, ':', &name) && rx_eat(parser, ']')) {
        for (size_t i = 0; i < RX_COUNT(posix_classes); i++) {
            if (rx_text_is(name, posix_classes[i].name)) {
                const char *own = rx_format(parser->arena, "posix-%s", posix_classes[i].name);
                return rx_class_node(parser, start, RX_CONSTRUCT_POSIX_CLASS,
                                     rx_named_members(parser, own, posix_classes[i].members),
                                     negated);
            }
        }
        if (parser->reader->posix_classes == RX_POSIX_STRICT) {
            return rx_fail(parser, start, RX_CONSTRUCT_POSIX_CLASS, "there is no such POSIX class");
        }
    }
    parser->at = start;
    return NULL;
}

/* A character or a set. NULL if the dialect passes over what is here. */
static rx_node *parse_member(rx_parser *parser) {
    size_t start = parser->at;
    if (parser->quoting) {
        return rx_parse_quoted(parser);
    }
    if (rx_peek(parser) == '\\') {
        return rx_parse_escape(parser, true);
    }
    rx_node *posix = parser->reader->nested_classes ? NULL : parse_posix(parser);
    if (posix) {
        return posix;
    }
    uint32_t character = rx_take(parser);
    if (!rx_set_contains(rx_named_members(parser, "class-characters", rx_set_all), character)) {
        return rx_fail(parser, start, RX_CONSTRUCT_CLASS, "a class cannot hold this raw character");
    }
    return rx_character_node(parser, start, RX_CONSTRUCT_LITERAL, character);
}

/* Takes a dash that joins two members. */
static bool eat_range_dash(rx_parser *parser) {
    size_t start = parser->at;
    if (parser->quoting || !rx_eat(parser, '-')) {
        return false;
    }
    skip_blanks(parser);
    uint32_t next = rx_peek(parser);
    if (next == ']' || rx_at_end(parser) || (next == '-' && has_operator(parser->reader, '-'))) {
        parser->at = start;
        return false;
    }
    return true;
}

/* Without Unicode mode, only \xNN can name a byte beyond ASCII. */
static rx_node *parse_checked_member(rx_parser *parser) {
    size_t start = parser->at;
    bool is_byte =
        rx_peek(parser) == '\\' && rx_peek_at(parser, 1) == 'x' && rx_peek_at(parser, 2) != '{';
    rx_node *member = parse_member(parser);
    if (member && parser->modes.bytes && member->code_point >= RX_FIRST_NON_ASCII && !is_byte) {
        return rx_fail(parser, start, RX_CONSTRUCT_FLAGS, "this needs Unicode mode");
    }
    return member;
}

static void add_range(class_builder *builder, size_t start, rx_node *low, rx_node *high) {
    rx_parser *parser = builder->parser;
    const rx_reader *reader = parser->reader;
    if (low->is_character && high->is_character) {
        if (low->code_point > high->code_point) {
            rx_fail(parser, start, RX_CONSTRUCT_CLASS, "this range runs backwards");
            return;
        }
        rx_node *range = rx_node_from(parser, start, RX_NODE_SET, RX_CONSTRUCT_CLASS);
        rx_set members = rx_set_range(parser->arena, low->code_point, high->code_point);
        range->set = rx_apply_case(parser, rx_set_intersection(parser->arena, members, rx_set_all));
        add(builder, range);
    } else if (low->kind == RX_NODE_OPAQUE || high->kind == RX_NODE_OPAQUE) {
        builder->opaque = true;
    } else if (low->is_character ? reader->dash_before_set
                                 : reader->dash_after_set == RX_DASH_JOINED) {
        add(builder, low);
        add(builder, high);
        RX_PUSH(parser->arena, builder->operand, rx_set_of(parser->arena, '-'));
    } else {
        rx_fail(parser, start, RX_CONSTRUCT_CLASS, "a range cannot start or end at a class");
    }
}

static void parse_item(class_builder *builder) {
    rx_parser *parser = builder->parser;
    size_t start = parser->at;
    if (!parser->quoting && parser->reader->nested_classes && rx_peek(parser) == '[') {
        rx_node *nested = parse_posix(parser);
        if (!nested) {
            nested = rx_finish_set(parser, parse_brackets(parser));
            nested->construct = RX_CONSTRUCT_SET_OPERATION;
        }
        add(builder, nested);
        return;
    }
    rx_node *low = parse_checked_member(parser);
    if (!low) {
        return;
    }
    skip_blanks(parser);
    if ((low->is_character || parser->reader->dash_after_set != RX_DASH_SEPARATE) &&
        eat_range_dash(parser)) {
        rx_node *high = NULL;
        while (!high && !rx_at_end(parser)) {
            high = parse_checked_member(parser);
        }
        add_range(builder, start, low, high ? high : low);
    } else {
        add(builder, low);
    }
}

/* A bracket first in a class, and dashes where two of them are an operator, are members. */
static void parse_opening(class_builder *builder, size_t start, bool negated) {
    rx_parser *parser = builder->parser;
    const rx_reader *reader = parser->reader;
    bool bracket = rx_peek(parser) == ']';
    if (bracket && (reader->empty_class == RX_EMPTY_CLASS_REJECT ||
                    (reader->empty_class == RX_EMPTY_CLASS_ONLY_NEGATED && !negated))) {
        parser->at++;
        rx_fail(parser, start, RX_CONSTRUCT_CLASS, "a class cannot be empty");
        return;
    }
    bracket = bracket && reader->empty_class == RX_EMPTY_CLASS_BRACKET;
    if (!has_operator(reader, '-')) {
        if (bracket) {
            parse_item(builder);
        }
        return;
    }
    while (bracket ? builder->operand.count == 0 : rx_peek(parser) == '-') {
        add(builder, parse_member(parser));
        skip_blanks(parser);
    }
}

static rx_set parse_operand(class_builder *builder) {
    rx_parser *parser = builder->parser;
    for (skip_blanks(parser); !rx_at_end(parser); skip_blanks(parser)) {
        if (at_operator(parser) || (!parser->quoting && rx_peek(parser) == ']')) {
            break;
        }
        parse_item(builder);
    }
    rx_set set = rx_set_union_all(parser->arena, builder->operand.items, builder->operand.count);
    builder->operand.count = 0;
    return set;
}

static rx_set parse_operations(class_builder *builder) {
    rx_parser *parser = builder->parser;
    rx_set set = parse_operand(builder);
    while (at_operator(parser)) {
        size_t start = parser->at++;
        uint32_t sign = rx_take(parser);
        rx_node_adopt(parser->arena, builder->node,
                      rx_node_from(parser, start, RX_NODE_EMPTY, RX_CONSTRUCT_SET_OPERATION));
        rx_set right = parse_operand(builder);
        if (sign == '&') {
            set = rx_set_intersection(parser->arena, set, right);
        } else if (sign == '-') {
            set = rx_set_difference(parser->arena, set, right);
        } else {
            set = rx_set_symmetric_difference(parser->arena, set, right);
        }
    }
    return set;
}

static rx_node *parse_brackets(rx_parser *parser) {
    size_t start = parser->at++;
    class_builder builder = {
        parser, rx_node_from(parser, start, RX_NODE_SET, RX_CONSTRUCT_CLASS), {0}, false};
    rx_node *node = builder.node;
    rx_check_depth(parser, start, ++parser->depth);
    skip_blanks(parser);
    bool negated = rx_eat(parser, '^');
    skip_blanks(parser);
    parse_opening(&builder, start, negated);
    rx_set set = parse_operations(&builder);
    parser->depth--;
    if (!rx_eat(parser, ']')) {
        return rx_fail_on(parser, node->mark, RX_CONSTRUCT_CLASS, "this '[' is never closed");
    }
    node->kind = builder.opaque ? RX_NODE_OPAQUE : RX_NODE_SET;
    node->span = node->mark = rx_span_from(parser, start);
    node->set = negated ? rx_negate(parser, set) : set;
    return node;
}

rx_node *rx_parse_class(rx_parser *parser) {
    if (!parser->reader->respelled_classes) {
        return parse_brackets(parser);
    }
    size_t start = parser->at;
    rx_symbols respelled = rx_respell_class(parser);
    rx_parser second = *parser;
    second.symbols = respelled;
    second.at = 0;
    second.respelled = true;
    rx_node *node = parse_brackets(&second);
    const rx_syntax_error *error = &second.error;
    if (!error->reason) {
        return node;
    }
    bool changed = respelled.count != parser->at - start;
    return rx_fail_on(parser, error->span, error->construct,
                      rx_format(parser->arena, "%s%s", error->reason,
                                changed ? " once its escapes are spelled out" : ""));
}
