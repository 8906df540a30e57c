/* What follows a backslash. The reader lists forms for each character; the first that fits wins. */
#include <string.h>

#include "base/memory.h"
#include "regex/syntax/parser.h"

bool rx_yield(rx_escape *e, rx_node *node) {
    e->node = node;
    return true;
}

bool rx_refuse(rx_escape *e, const char *reason) {
    return rx_yield(e, rx_fail(e->parser, e->start, RX_CONSTRUCT_ESCAPE, reason));
}

bool rx_next_is_in_set(const rx_escape *e, const rx_escape_form *form) {
    return rx_set_contains(e->parser->reader->sets.items[form->first].members, rx_peek(e->parser));
}

static bool read_set(rx_escape *e, const rx_escape_form *form) {
    static const struct {
        const char *name;
        rx_construct construct;
    } shorthands[] = {
        {"digit", RX_CONSTRUCT_DIGIT}, {"word", RX_CONSTRUCT_WORD}, {"space", RX_CONSTRUCT_SPACE}};
    const rx_named_set *set = &e->parser->reader->sets.items[form->first];
    const char *slash = strchr(set->name, '/');
    const char *name = slash ? slash + 1 : set->name;
    rx_construct construct = RX_CONSTRUCT_ESCAPE;
    for (size_t i = 0; i < RX_COUNT(shorthands); i++) {
        construct = strcmp(name, shorthands[i].name) ? construct : shorthands[i].construct;
    }
    rx_set members = rx_named_members(e->parser, set->name, set->members);
    if (e->in_class) {
        members = rx_named_members(e->parser, rx_format(e->parser->arena, "class-%s", set->name),
                                   members);
    }
    bool negated = form->kind == RX_ESCAPE_NOT_SET;
    rx_node *node = rx_class_node(e->parser, e->start, construct, members, negated);
    node->is_complement = negated;
    return rx_yield(e, node);
}

/* \b{start} and its kin. A brace that opens with no letter is a quantifier. */
static bool read_named_boundary(rx_escape *e) {
    static const struct {
        const char *text;
        rx_assertion assertion;
    } boundaries[] = {{"{start}", RX_ASSERT_WORD_START},
                      {"{end}", RX_ASSERT_WORD_END},
                      {"{start-half}", RX_ASSERT_NO_WORD_BEFORE},
                      {"{end-half}", RX_ASSERT_NO_WORD_AFTER}};
    for (size_t i = 0; i < RX_COUNT(boundaries); i++) {
        if (rx_eat_text(e->parser, boundaries[i].text)) {
            return rx_yield(e, rx_assertion_node(e->parser, e->start, boundaries[i].assertion));
        }
    }
    return false;
}

/* The text of the form lists pairs of an opener and its closer. */
static bool read_delimited_reference(rx_escape *e, const rx_escape_form *form) {
    rx_text delimiters = form->text;
    for (size_t i = 0; i + 1 < delimiters.length; i += 2) {
        if (rx_eat(e->parser, (unsigned char)delimiters.data[i])) {
            uint32_t closer = (unsigned char)delimiters.data[i + 1];
            return rx_yield(e, form->kind == RX_ESCAPE_NAMED_BACKREFERENCE
                                   ? rx_parse_named_reference(e->parser, e->start, closer, false)
                                   : rx_parse_reference(e->parser, e->start, closer,
                                                        form->kind == RX_ESCAPE_CALL));
        }
    }
    return false;
}

static bool read_signed_reference(rx_escape *e) {
    rx_parser *parser = e->parser;
    const char *sign = rx_eat(parser, '+') ? "+" : "";
    sign = !*sign && rx_eat(parser, '-') ? "-" : sign;
    uint32_t number = 0;
    if (!rx_take_number(parser, &number)) {
        return false;
    }
    e->node = rx_reference_to(parser, e->start,
                              rx_text_of(rx_format(parser->arena, "%s%u", sign, number)), false);
    return e->node;
}

static bool yield_marker(rx_escape *e, rx_node_kind kind) {
    e->node = rx_node_from(e->parser, e->start, kind, RX_CONSTRUCT_ESCAPE);
    e->node->is_marker = true;
    return true;
}

/* \R is an atomic choice between CR LF and one character of the set. */
static rx_node *line_break(rx_escape *e, rx_set single) {
    rx_parser *parser = e->parser;
    rx_node *pair = rx_node_from(parser, e->start, RX_NODE_SEQUENCE, RX_CONSTRUCT_ESCAPE);
    rx_node_adopt(parser->arena, pair, rx_character_node(parser, e->start, pair->construct, '\r'));
    rx_node_adopt(parser->arena, pair, rx_character_node(parser, e->start, pair->construct, '\n'));
    rx_node *choice = rx_node_from(parser, e->start, RX_NODE_CHOICE, RX_CONSTRUCT_ESCAPE);
    rx_node_adopt(parser->arena, choice, pair);
    rx_node_adopt(parser->arena, choice,
                  rx_class_node(parser, e->start, RX_CONSTRUCT_ESCAPE, single, false));
    rx_node *group = rx_node_from(parser, e->start, RX_NODE_GROUP, RX_CONSTRUCT_ESCAPE);
    group->group = RX_GROUP_ATOMIC;
    rx_node_adopt(parser->arena, group, choice);
    return group;
}

/* The forms that never fit inside a class. */
static bool try_outer_form(rx_escape *e, const rx_escape_form *form) {
    rx_parser *parser = e->parser;
    switch (form->kind) {
    case RX_ESCAPE_ASSERT:
        return rx_yield(e, rx_assertion_node(parser, e->start, (rx_assertion)form->first));
    case RX_ESCAPE_NAMED_BOUNDARY:
        return read_named_boundary(e);
    case RX_ESCAPE_BACKREFERENCE:
        parser->at--;
        e->node = rx_parse_numbered_reference(parser, e->start, (rx_reference_style)form->first);
        return e->node;
    case RX_ESCAPE_NAMED_BACKREFERENCE:
    case RX_ESCAPE_REFERENCE:
    case RX_ESCAPE_CALL:
        return read_delimited_reference(e, form);
    case RX_ESCAPE_SIGNED_REFERENCE:
        return read_signed_reference(e);
    case RX_ESCAPE_KEEP:
        return form->first == RX_KEEP_OUTSIDE_LOOKAROUND && parser->modes.in_lookaround
                   ? rx_refuse(e, "this cannot stand in a look-around")
                   : yield_marker(e, RX_NODE_EMPTY);
    case RX_ESCAPE_OPAQUE_ASSERTION:
        return yield_marker(e, RX_NODE_OPAQUE);
    case RX_ESCAPE_LINE_BREAK:
        return rx_yield(e, line_break(e, parser->reader->sets.items[form->first].members));
    case RX_ESCAPE_OPAQUE:
        return rx_yield(e, rx_node_from(parser, e->start, RX_NODE_OPAQUE, RX_CONSTRUCT_ESCAPE));
    default:
        return false;
    }
}

static bool try_form(rx_escape *e, const rx_escape_form *form) {
    rx_parser *parser = e->parser;
    switch (form->kind) {
    case RX_ESCAPE_LITERAL:
        return rx_yield(e, rx_character_node(parser, e->start, RX_CONSTRUCT_ESCAPE, e->letter));
    case RX_ESCAPE_LITERAL_WITHOUT_NAMES:
        return !rx_pattern_has_names(parser) && rx_yield_character(e, e->letter);
    case RX_ESCAPE_BACKSLASH:
        parser->at--;
        return rx_yield_character(e, '\\');
    case RX_ESCAPE_IGNORE:
        return rx_yield(e, NULL);
    case RX_ESCAPE_QUOTE:
        parser->quoting = true;
        return rx_yield(e, NULL);
    case RX_ESCAPE_CHAR:
        return rx_yield_character(e, form->first);
    case RX_ESCAPE_SET:
    case RX_ESCAPE_NOT_SET:
        return read_set(e, form);
    case RX_ESCAPE_PROPERTY:
    case RX_ESCAPE_NOT_PROPERTY:
        return rx_yield(e,
                        rx_parse_property(parser, e->start, form->kind == RX_ESCAPE_NOT_PROPERTY));
    case RX_ESCAPE_NEEDS:
        return parser->symbols.count - parser->at < form->first &&
               rx_refuse(e, "this escape is cut short");
    case RX_ESCAPE_NOT_BEFORE:
        return rx_next_is_in_set(e, form) && rx_refuse(e, "this escape is malformed");
    case RX_ESCAPE_LITERAL_BEFORE:
        return (rx_at_end(parser) || rx_next_is_in_set(e, form)) &&
               rx_yield_character(e, e->letter);
    case RX_ESCAPE_LITERAL_OUTSIDE:
        return !rx_set_contains(parser->reader->sets.items[form->first].members, e->letter) &&
               rx_yield_character(e, e->letter);
    case RX_ESCAPE_NO_LONE_BRACE:
        return rx_peek(parser) == '{' && !rx_at_quantifier(parser) &&
               rx_refuse(e, "this escape is malformed");
    default:
        return rx_try_code_form(e, form) || (!e->in_class && try_outer_form(e, form));
    }
}

/* A reader with `narrow_hex` also looks up its simple escapes by the low byte alone. */
static uint32_t narrowed(const rx_reader *reader, uint32_t letter) {
    uint32_t low = letter & UINT8_MAX;
    if (!reader->narrow_hex || low == 0 || low >= RX_FIRST_NON_ASCII) {
        return letter;
    }
    const rx_escape_form *form = reader->escapes[low];
    return (form && form->kind == RX_ESCAPE_CHAR) || strchr("^$.*+?\\()[]{}|/-'\"", (int)low)
               ? low
               : letter;
}

rx_node *rx_parse_escape(rx_parser *parser, bool in_class) {
    rx_escape e = {.parser = parser, .start = parser->at++, .in_class = in_class};
    if (rx_at_end(parser)) {
        return rx_fail(parser, e.start, RX_CONSTRUCT_ESCAPE, "the pattern ends in a backslash");
    }
    e.letter = narrowed(parser->reader, rx_take(parser));
    size_t index = e.letter < RX_FIRST_NON_ASCII ? e.letter : RX_FIRST_NON_ASCII;
    const rx_escape_form *form =
        (in_class ? parser->reader->class_escapes : parser->reader->escapes)[index];
    const char *reason = "this escape is not supported";
    for (; form && form->kind != RX_ESCAPE_REJECT; form = form->next) {
        if (try_form(&e, form)) {
            return e.node;
        }
        parser->at = e.start + 2;
        reason = in_class ? "this escape is malformed, or not supported in a class"
                          : "this escape is malformed";
    }
    bool refers = !in_class && rx_is_digit(e.letter) && e.letter != '0';
    return rx_fail(parser, e.start, RX_CONSTRUCT_ESCAPE,
                   refers ? "this refers to no group that can be used here" : reason);
}

rx_node *rx_parse_quoted(rx_parser *parser) {
    size_t start = parser->at;
    if (rx_eat_text(parser, "\\E")) {
        parser->quoting = false;
        return NULL;
    }
    uint32_t character = rx_take(parser);
    return rx_character_node(parser, start, RX_CONSTRUCT_ESCAPE, character);
}
