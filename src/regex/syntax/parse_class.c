/* Bracketed classes, with their ranges, nesting and set operations. */
#include "regex/syntax/parser.h"
#include "regex/syntax/quirk.h"

typedef struct {
    rx_parser *parser;
    rx_node *node;
    rx_sets operand; /* the items since the last operator */
    bool opaque;
    bool has_lead_bytes; /* a range of bytes holds all that start a longer character */
} class_builder;

static void skip_blanks(rx_parser *parser) {
    if (parser->reader->verbose_classes) {
        rx_skip_verbose(parser);
    }
    do {
        while (parser->modes.blank_classes && !parser->quoting &&
               (rx_peek(parser) == ' ' || rx_peek(parser) == '\t')) {
            parser->at++;
        }
    } while (rx_skip_empty_quotes(parser, true));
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

/* A character or a set. NULL if the dialect passes over what is here. */
static rx_node *parse_member(rx_parser *parser) {
    size_t start = parser->at;
    if (parser->quoting) {
        return rx_parse_quoted(parser);
    }
    if (rx_peek(parser) == '\\') {
        return rx_parse_escape(parser, true);
    }
    uint32_t character = rx_take(parser);
    if (!rx_set_contains(rx_named_members(parser, "class-characters", rx_set_all), character)) {
        return rx_fail(parser, start, RX_CONSTRUCT_CLASS, "a class cannot hold this raw character");
    }
    return rx_character_node(parser, start, RX_CONSTRUCT_LITERAL, character);
}

/* Takes a dash that joins two members. */
static bool eat_range_dash(rx_parser *parser, bool skips_blanks) {
    if (skips_blanks) {
        skip_blanks(parser);
    }
    size_t start = parser->at;
    if (parser->quoting || !rx_eat(parser, '-')) {
        return false;
    }
    if (skips_blanks) {
        skip_blanks(parser);
    }
    uint32_t next = rx_peek(parser);
    if (next == ']' || rx_at_end(parser) || (next == '-' && has_operator(parser->reader, '-')) ||
        (parser->reader->short_ranges && at_operator(parser))) {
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

/* An escaped byte that is no character in UTF-8. */
static bool is_stray_byte(const rx_node *member) {
    return member->set.count == 0 && member->code_point <= UINT8_MAX;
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
        bool of_bytes =
            is_stray_byte(high) && (is_stray_byte(low) || low->code_point < RX_FIRST_NON_ASCII);
        builder->has_lead_bytes |= of_bytes && low->code_point < RX_FIRST_LEAD_BYTE &&
                                   high->code_point >= RX_FIRST_LEAD_BYTE;
        range->set =
            rx_apply_case(parser, rx_set_intersection(parser->arena, members,
                                                      of_bytes ? rx_set_ascii : rx_set_all));
        RX_FOR_EACH_QUIRK(quirk, parser->reader->faults, range_members) {
            range->set = quirk->range_members(parser, builder->node, range->set);
        }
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

static bool at_nested_class(const rx_parser *parser) {
    return !parser->quoting && parser->reader->nested_classes && rx_peek(parser) == '[';
}

static void parse_range_end(class_builder *builder, size_t start, rx_node *low) {
    rx_parser *parser = builder->parser;
    rx_node *high = NULL;
    if (parser->reader->posix_classes == RX_POSIX_DELIMITED) {
        high = rx_parse_posix(parser);
    }
    if (!high && parser->reader->short_ranges && low->is_character && at_nested_class(parser)) {
        return; /* the nested class makes Oniguruma forget the range */
    }
    while (!high && !rx_at_end(parser)) {
        high = parse_checked_member(parser);
    }
    add_range(builder, start, low, high ? high : low);
}

static void parse_item(class_builder *builder) {
    rx_parser *parser = builder->parser;
    size_t start = parser->at;
    bool nested = at_nested_class(parser);
    rx_node *low = rx_parse_posix(parser);
    if (nested && !low) {
        low = rx_finish_set(parser, rx_parse_brackets(parser, true));
        low->construct = RX_CONSTRUCT_SET_OPERATION;
    }
    low = low ? low : parse_checked_member(parser);
    if (!low) {
        return;
    }
    if (nested && !(parser->reader->short_ranges && low->construct == RX_CONSTRUCT_POSIX_CLASS)) {
        add(builder, low);
        return;
    }
    if ((low->is_character || parser->reader->dash_after_set != RX_DASH_SEPARATE) &&
        eat_range_dash(parser, low->is_character || parser->reader->verbose_classes)) {
        parse_range_end(builder, start, low);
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

/* What the class matches, if its items come to `set`. */
static rx_set members_of(class_builder *builder, rx_set set) {
    rx_parser *parser = builder->parser;
    RX_FOR_EACH_QUIRK(quirk, parser->reader->faults, class_members) {
        set = quirk->class_members(parser, builder->node, set);
    }
    if (!builder->node->negated) {
        return set;
    }
    /* With no longer character among its members, the class is tested on a first byte alone. */
    bool by_lead_byte =
        builder->has_lead_bytes && rx_set_difference(parser->arena, set, rx_set_ascii).count == 0;
    return by_lead_byte ? rx_set_difference(parser->arena, rx_set_ascii, set)
                        : rx_negate(parser, set);
}

rx_node *rx_parse_brackets(rx_parser *parser, bool nested) {
    size_t start = parser->at++;
    class_builder builder = {
        parser, rx_node_from(parser, start, RX_NODE_SET, RX_CONSTRUCT_CLASS), {0}, false, false};
    rx_node *node = builder.node;
    rx_check_depth(parser, start, ++parser->depth);
    skip_blanks(parser);
    bool negated = node->negated = rx_eat(parser, '^');
    skip_blanks(parser);
    bool folds_whole = parser->reader->fold_classes && parser->modes.ignore_case;
    parser->modes.ignore_case &= !folds_whole;
    parse_opening(&builder, start, negated);
    rx_set set = parse_operations(&builder);
    parser->modes.ignore_case |= folds_whole;
    set = folds_whole ? rx_apply_case(parser, set) : set;
    parser->depth--;
    if (!rx_eat(parser, ']')) {
        return rx_fail_on(parser, node->mark, RX_CONSTRUCT_CLASS, "this '[' is never closed");
    }
    builder.opaque |= builder.has_lead_bytes && nested;
    node->kind = builder.opaque ? RX_NODE_OPAQUE : RX_NODE_SET;
    node->span = node->mark = rx_span_from(parser, start);
    node->set = members_of(&builder, set);
    return node;
}

rx_node *rx_parse_class(rx_parser *parser) {
    RX_FOR_EACH_QUIRK(quirk, parser->reader->faults, parse_class) {
        return quirk->parse_class(parser);
    }
    rx_node *posix = rx_parse_outer_posix(parser);
    return posix ? posix : rx_parse_brackets(parser, false);
}
