/* What follows a backslash. The reader lists forms for each character; the first that fits wins. */
#include <string.h>

#include "base/memory.h"
#include "syntax/parser.h"

enum { LAST_BYTE = 0xFF, CONTROL_BITS = 0x1F };

typedef struct {
    rx_parser *parser;
    size_t start; /* the backslash */
    uint32_t letter;
    bool in_class;
    rx_node *node; /* the result; NULL if the dialect passes over the escape */
} escape;

static bool yield(escape *e, rx_node *node) {
    e->node = node;
    return true;
}

static bool refuse(escape *e, const char *reason) {
    return yield(e, rx_fail(e->parser, e->start, RX_CONSTRUCT_ESCAPE, reason));
}

static bool yield_character(escape *e, uint32_t code_point) {
    if ((code_point > RX_LAST_CODE_POINT && !e->parser->reader->beyond_unicode) ||
        (rx_is_surrogate(code_point) && e->parser->reader->surrogates == RX_SURROGATES_REJECT)) {
        return refuse(e, "this is not a Unicode scalar value");
    }
    return yield(e, rx_character_node(e->parser, e->start, RX_CONSTRUCT_ESCAPE, code_point));
}

/* Reads `min` to `max` digits; a `max` of 0 takes all. The value stops growing beyond Unicode. */
static bool read_digits(rx_parser *parser, uint32_t base, uint32_t min, uint32_t max,
                        uint32_t *value) {
    uint32_t count = 0;
    for (*value = 0; max == 0 || count < max; count++, parser->at++) {
        bool narrow = parser->reader->narrow_hex && !parser->respelled;
        int digit = rx_hex_digit(narrow ? rx_peek(parser) & LAST_BYTE : rx_peek(parser));
        if (digit < 0 || (uint32_t)digit >= base) {
            break;
        }
        *value = *value <= RX_LAST_CODE_POINT ? *value * base + (uint32_t)digit : *value;
    }
    return count >= min;
}

static bool read_hex(escape *e, const rx_form *form) {
    rx_parser *parser = e->parser;
    uint32_t value = 0;
    if (!read_digits(parser, 16, form->first, form->second, &value)) {
        return false;
    }
    if (parser->modes.bytes && !e->in_class && form->second == 2 && value >= RX_FIRST_NON_ASCII) {
        return refuse(e, "without Unicode mode this is a byte of invalid UTF-8");
    }
    size_t end = parser->at;
    uint32_t low = 0;
    if (parser->reader->surrogates == RX_SURROGATES_JOIN && rx_is_high_surrogate(value) &&
        rx_eat_text(parser, "\\u") && read_digits(parser, 16, 4, 4, &low) &&
        rx_is_low_surrogate(low)) {
        return yield_character(e, rx_join_surrogates(value, low));
    }
    parser->at = end;
    return yield_character(e, value);
}

static bool read_braced(escape *e, uint32_t base, uint32_t max_digits) {
    uint32_t value = 0;
    return rx_eat(e->parser, '{') && read_digits(e->parser, base, 1, max_digits, &value) &&
           rx_eat(e->parser, '}') && yield_character(e, value);
}

static bool read_octal(escape *e, uint32_t min, uint32_t max) {
    uint32_t limit = e->parser->reader->max_octal;
    uint32_t value = 0;
    e->parser->at--;
    if (!read_digits(e->parser, 8, min, max, &value)) {
        return false;
    }
    return limit && value > limit ? refuse(e, "this octal escape is too large")
                                  : yield_character(e, value);
}

static bool read_set(escape *e, const rx_form *form) {
    static const struct {
        const char *name;
        rx_construct construct;
    } shorthands[] = {
        {"digit", RX_CONSTRUCT_DIGIT}, {"word", RX_CONSTRUCT_WORD}, {"space", RX_CONSTRUCT_SPACE}};
    const rx_named_set *set = &e->parser->reader->sets.items[form->first];
    rx_construct construct = RX_CONSTRUCT_ESCAPE;
    for (size_t i = 0; i < RX_COUNT(shorthands); i++) {
        construct = strcmp(set->name, shorthands[i].name) ? construct : shorthands[i].construct;
    }
    return yield(e, rx_class_node(e->parser, e->start, construct,
                                  rx_named_members(e->parser, set->name, set->members),
                                  form->kind == RX_FORM_NOT_SET));
}

/* \b{start} and its kin. A brace that opens with no letter is a quantifier. */
static bool read_named_boundary(escape *e) {
    static const struct {
        const char *text;
        rx_assertion assertion;
    } boundaries[] = {{"{start}", RX_ASSERT_WORD_START},
                      {"{end}", RX_ASSERT_WORD_END},
                      {"{start-half}", RX_ASSERT_NO_WORD_BEFORE},
                      {"{end-half}", RX_ASSERT_NO_WORD_AFTER}};
    for (size_t i = 0; i < RX_COUNT(boundaries); i++) {
        if (rx_eat_text(e->parser, boundaries[i].text)) {
            return yield(e, rx_assertion_node(e->parser, e->start, boundaries[i].assertion));
        }
    }
    return false;
}

/* We hold no table of character names, so the character stays unknown. */
/* Unicode's names hold only letters, digits, spaces and hyphens. */
static bool may_be_character_name(rx_text name) {
    for (size_t i = 0; i < name.length; i++) {
        uint32_t byte = (unsigned char)name.data[i];
        bool letter = (byte | ' ') >= 'a' && (byte | ' ') <= 'z';
        if (!letter && !rx_is_digit(byte) && byte != ' ' && byte != '-') {
            return false;
        }
    }
    return name.length > 0;
}

static bool read_character_name(escape *e) {
    rx_text name;
    return rx_eat(e->parser, '{') && rx_take_until(e->parser, '}', &name) &&
           may_be_character_name(name) &&
           yield(e, rx_node_from(e->parser, e->start, RX_NODE_OPAQUE, RX_CONSTRUCT_ESCAPE));
}

/* `delimiters` lists pairs of an opener and its closer. */
static bool read_named_reference(escape *e, rx_text delimiters) {
    for (size_t i = 0; i + 1 < delimiters.length; i += 2) {
        if (rx_eat(e->parser, (unsigned char)delimiters.data[i])) {
            uint32_t closer = (unsigned char)delimiters.data[i + 1];
            return yield(e, rx_parse_named_reference(e->parser, e->start, closer, false));
        }
    }
    return false;
}

/* \R is an atomic choice between CR LF and one character of the set. */
static rx_node *line_break(escape *e, rx_set single) {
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

static rx_set form_set(const escape *e, const rx_form *form) {
    return e->parser->reader->sets.items[form->first].members;
}

/* The forms that never fit inside a class. */
static bool try_outer_form(escape *e, const rx_form *form) {
    rx_parser *parser = e->parser;
    switch (form->kind) {
    case RX_FORM_ASSERT:
        return yield(e, rx_assertion_node(parser, e->start, (rx_assertion)form->first));
    case RX_FORM_NAMED_BOUNDARY:
        return read_named_boundary(e);
    case RX_FORM_BACKREFERENCE:
        parser->at--;
        e->node = rx_parse_numbered_reference(parser, e->start, (rx_reference_style)form->first);
        return e->node;
    case RX_FORM_NAMED_BACKREFERENCE:
        return read_named_reference(e, form->text);
    case RX_FORM_LINE_BREAK:
        return yield(e, line_break(e, form_set(e, form)));
    case RX_FORM_OPAQUE:
        return yield(e, rx_node_from(parser, e->start, RX_NODE_OPAQUE, RX_CONSTRUCT_ESCAPE));
    default:
        return false;
    }
}

static bool try_form(escape *e, const rx_form *form) {
    rx_parser *parser = e->parser;
    switch (form->kind) {
    case RX_FORM_LITERAL:
        return yield(e, rx_character_node(parser, e->start, RX_CONSTRUCT_ESCAPE, e->letter));
    case RX_FORM_LITERAL_WITHOUT_NAMES:
        return !rx_pattern_has_names(parser) && yield_character(e, e->letter);
    case RX_FORM_BACKSLASH:
        parser->at--;
        return yield_character(e, '\\');
    case RX_FORM_IGNORE:
        return yield(e, NULL);
    case RX_FORM_QUOTE:
        parser->quoting = true;
        return yield(e, NULL);
    case RX_FORM_CHAR:
        return yield_character(e, form->first);
    case RX_FORM_SET:
    case RX_FORM_NOT_SET:
        return read_set(e, form);
    case RX_FORM_HEX:
        return read_hex(e, form);
    case RX_FORM_HEX_BRACES:
        return read_braced(e, 16, form->first);
    case RX_FORM_OCTAL:
        return read_octal(e, form->first, form->second);
    case RX_FORM_OCTAL_BYTE:
        return read_octal(e, 1, e->letter <= '0' + (LAST_BYTE >> 6) ? 3 : 2);
    case RX_FORM_OCTAL_BRACES:
        return read_braced(e, 8, 0);
    case RX_FORM_CONTROL:
        return rx_set_contains(form_set(e, form), rx_peek(parser)) &&
               yield_character(e, rx_take(parser) & CONTROL_BITS);
    case RX_FORM_CHARACTER_NAME:
        return read_character_name(e);
    case RX_FORM_PROPERTY:
    case RX_FORM_NOT_PROPERTY:
        return yield(e, rx_parse_property(parser, e->start, form->kind == RX_FORM_NOT_PROPERTY));
    case RX_FORM_NEEDS:
        return parser->symbols.count - parser->at < form->first &&
               refuse(e, "this escape is cut short");
    case RX_FORM_NOT_BEFORE:
        return rx_set_contains(form_set(e, form), rx_peek(parser)) &&
               refuse(e, "this escape is malformed");
    default:
        return !e->in_class && try_outer_form(e, form);
    }
}

rx_node *rx_parse_escape(rx_parser *parser, bool in_class) {
    escape e = {.parser = parser, .start = parser->at++, .in_class = in_class};
    if (rx_at_end(parser)) {
        return rx_fail(parser, e.start, RX_CONSTRUCT_ESCAPE, "the pattern ends in a backslash");
    }
    e.letter = rx_take(parser);
    size_t index = e.letter < RX_FIRST_NON_ASCII ? e.letter : RX_FIRST_NON_ASCII;
    const rx_form *form =
        (in_class ? parser->reader->class_escapes : parser->reader->escapes)[index];
    const char *reason = "this escape is not supported";
    for (; form && form->kind != RX_FORM_REJECT; form = form->next) {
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
