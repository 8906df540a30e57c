/* The escapes that give a character by its code: hexadecimal, octal, control and named. */
#include "base/limits.h"
#include "regex/syntax/parser.h"

enum { LAST_BYTE = 0xFF, CONTROL_BITS = 0x1F, DELETE = 0x7F, META_BIT = 0x80 };
enum { LAST_LEAD_BYTE = 0xF4, CONTINUATION_BITS = 6 };
/* As many as a 32-bit number has. */
enum { HEX_DIGITS = 8, OCTAL_DIGITS = 11 };

bool rx_yield_character(rx_escape *e, uint32_t code_point) {
    uint32_t limit = e->parser->reader->max_code_point;
    if (limit && code_point > limit && e->in_class) {
        return rx_yield(e, rx_node_from(e->parser, e->start, RX_NODE_OPAQUE, RX_CONSTRUCT_ESCAPE));
    }
    if ((code_point > RX_LAST_CODE_POINT && !e->parser->reader->beyond_unicode) ||
        (limit && code_point > limit) ||
        (rx_is_surrogate(code_point) && e->parser->reader->surrogates == RX_SURROGATES_REJECT)) {
        return rx_refuse(e, "this is not a Unicode scalar value");
    }
    return rx_yield(e, rx_character_node(e->parser, e->start, RX_CONSTRUCT_ESCAPE, code_point));
}

/* Reads `min` to `max` digits; a `max` of 0 takes all. The value stops growing beyond Unicode. */
static bool read_digits(rx_parser *parser, uint32_t base, uint32_t min, uint32_t max,
                        uint32_t *value) {
    uint32_t limit = parser->reader->max_code_point > RX_LAST_CODE_POINT
                         ? parser->reader->max_code_point
                         : RX_LAST_CODE_POINT;
    uint32_t count = 0;
    for (*value = 0; max == 0 || count < max; count++, parser->at++) {
        bool narrow = parser->reader->narrow_hex && !parser->respelled;
        int digit = rx_hex_digit(narrow ? rx_peek(parser) & LAST_BYTE : rx_peek(parser));
        if (digit < 0 || (uint32_t)digit >= base) {
            break;
        }
        *value = *value <= limit ? *value * base + (uint32_t)digit : *value;
    }
    return count >= min;
}

static bool take_continuation(rx_parser *parser, uint32_t *byte) {
    bool taken = rx_eat_text(parser, "\\x")
                     ? read_digits(parser, 16, 1, 2, byte)
                     : rx_eat(parser, '\\') && read_digits(parser, 8, 1, 3, byte);
    return taken && *byte >> CONTINUATION_BITS == 2;
}

/* With `byte_escapes`, escapes spell a character's UTF-8. A stray byte matches nothing. */
static bool yield_byte(rx_escape *e, uint32_t byte) {
    if (!e->parser->reader->byte_escapes || byte < RX_FIRST_NON_ASCII) {
        return rx_yield_character(e, byte);
    }
    if (byte > LAST_LEAD_BYTE || (byte < RX_FIRST_LEAD_BYTE && e->in_class)) {
        e->node = rx_character_node(e->parser, e->start, RX_CONSTRUCT_ESCAPE, byte);
        e->node->set = (rx_set){0};
        return true;
    }
    unsigned following = 1U + (byte >= 0xE0) + (byte >= 0xF0);
    uint32_t value = byte & (0x3FU >> following);
    for (unsigned i = 0; i < following; i++) {
        uint32_t next = 0;
        bool mixes_bases = e->in_class && (e->letter == 'x') != (rx_peek_at(e->parser, 1) == 'x');
        if (byte < RX_FIRST_LEAD_BYTE || mixes_bases || !take_continuation(e->parser, &next)) {
            return rx_refuse(e, "this escape is a byte, and no character in UTF-8");
        }
        value = value << CONTINUATION_BITS | (next & 0x3F);
    }
    char shortest[RX_UTF8_MAX_BYTES];
    if (value > RX_LAST_CODE_POINT || rx_utf8_encode(value, shortest) != following + 1) {
        return rx_yield(e, rx_node_from(e->parser, e->start, RX_NODE_OPAQUE, RX_CONSTRUCT_ESCAPE));
    }
    return rx_yield_character(e, value);
}

static bool read_hex(rx_escape *e, const rx_escape_form *form) {
    rx_parser *parser = e->parser;
    uint32_t value = 0;
    if (!read_digits(parser, 16, form->first, form->second, &value)) {
        return false;
    }
    if (parser->modes.bytes && !e->in_class && form->second == 2 && value >= RX_FIRST_NON_ASCII) {
        return rx_refuse(e, "without Unicode mode this is a byte of invalid UTF-8");
    }
    size_t end = parser->at;
    uint32_t low = 0;
    if (parser->reader->surrogates == RX_SURROGATES_JOIN && rx_is_high_surrogate(value) &&
        rx_eat_text(parser, "\\u") && read_digits(parser, 16, 4, 4, &low) &&
        rx_is_low_surrogate(low)) {
        return rx_yield_character(e, rx_join_surrogates(value, low));
    }
    parser->at = end;
    return form->second == 2 ? yield_byte(e, value) : rx_yield_character(e, value);
}

static bool read_braced(rx_escape *e, uint32_t base, uint32_t max_digits) {
    uint32_t value = 0;
    return rx_eat(e->parser, '{') && read_digits(e->parser, base, 1, max_digits, &value) &&
           rx_eat(e->parser, '}') && rx_yield_character(e, value);
}

static bool read_octal(rx_escape *e, uint32_t min, uint32_t max) {
    uint32_t limit = e->parser->reader->max_octal;
    uint32_t value = 0;
    e->parser->at--;
    if (!read_digits(e->parser, 8, min, max, &value)) {
        return false;
    }
    bool of_byte = e->parser->reader->byte_escapes;
    if (limit && value > limit && (e->in_class || !of_byte)) {
        return rx_refuse(e, "this octal escape is too large");
    }
    return yield_byte(e, of_byte ? value & LAST_BYTE : value);
}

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

/* We hold no table of character names, so the character stays unknown. */
static bool read_character_name(rx_escape *e) {
    rx_text name;
    return rx_eat(e->parser, '{') && rx_take_until(e->parser, '}', &name) &&
           may_be_character_name(name) &&
           rx_yield(e, rx_node_from(e->parser, e->start, RX_NODE_OPAQUE, RX_CONSTRUCT_ESCAPE));
}

/* \N{U+41}. */
static bool read_hex_name(rx_escape *e) {
    uint32_t value = 0;
    return rx_eat_text(e->parser, "{U+") && read_digits(e->parser, 16, 1, 0, &value) &&
           rx_eat(e->parser, '}') && rx_yield_character(e, value);
}

/* \x{41}, or \x{41 42} for several characters, which we do not model. A digit after the brace
 * rules out the other forms. */
static bool read_code_points(rx_escape *e, uint32_t base) {
    rx_parser *parser = e->parser;
    uint32_t first = rx_peek_at(parser, 1);
    if (!rx_eat(parser, '{') || (base == 16 ? rx_hex_digit(first) < 0 : !rx_is_digit(first))) {
        return false;
    }
    uint32_t value = 0;
    size_t count = 0;
    while (read_digits(parser, base, 1, base == 16 ? HEX_DIGITS : OCTAL_DIGITS, &value) &&
           rx_hex_digit(rx_peek(parser)) < 0) {
        count++;
        while (rx_eat(parser, ' ') || rx_eat(parser, '\n') ||
               (e->in_class && rx_eat(parser, '-'))) {
        }
        if (rx_eat(parser, '}')) {
            return count == 1 ? rx_yield_character(e, value)
                              : rx_yield(e, rx_node_from(parser, e->start, RX_NODE_OPAQUE,
                                                         RX_CONSTRUCT_ESCAPE));
        }
    }
    return rx_refuse(e, "this escape is malformed");
}

static uint32_t toggled_control(uint32_t character) {
    return (character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character) ^ '@';
}

/* After the letter of \cX, \C-X or \M-X, where X may be such an escape again. */
static bool read_control_meta(rx_parser *parser, uint32_t letter, unsigned depth, uint32_t *value) {
    if ((letter != 'c' && !rx_eat(parser, '-')) || rx_at_end(parser) ||
        depth > RX_MAX_PATTERN_DEPTH) {
        return false;
    }
    *value = rx_take(parser);
    if (letter != 'M' && *value == '?') {
        *value = DELETE;
        return true;
    }
    if (*value == '\\') {
        *value = rx_take(parser);
        const rx_escape_form *form =
            *value < RX_FIRST_NON_ASCII ? parser->reader->class_escapes[*value] : NULL;
        if (*value == RX_END_OF_PATTERN || (form && form->kind == RX_ESCAPE_CONTROL_META &&
                                            !read_control_meta(parser, *value, depth + 1, value))) {
            return false;
        }
        *value = form && form->kind == RX_ESCAPE_CHAR ? form->first : *value;
    }
    *value = letter == 'M' ? (*value & LAST_BYTE) | META_BIT : *value & (META_BIT | CONTROL_BITS);
    return true;
}

bool rx_try_code_form(rx_escape *e, const rx_escape_form *form) {
    rx_parser *parser = e->parser;
    uint32_t value = 0;
    switch (form->kind) {
    case RX_ESCAPE_HEX:
        return read_hex(e, form);
    case RX_ESCAPE_HEX_BRACES:
        return read_braced(e, 16, form->first);
    case RX_ESCAPE_OCTAL:
        return read_octal(e, form->first, form->second);
    case RX_ESCAPE_OCTAL_BYTE:
        return read_octal(e, 1, e->letter <= '0' + (LAST_BYTE >> 6) ? 3 : 2);
    case RX_ESCAPE_OCTAL_BRACES:
        return read_braced(e, 8, 0);
    case RX_ESCAPE_CONTROL:
        return rx_next_is_in_set(e, form) && rx_yield_character(e, rx_take(parser) & CONTROL_BITS);
    case RX_ESCAPE_CHARACTER_NAME:
        return read_character_name(e);
    case RX_ESCAPE_HEX_NAME:
        return read_hex_name(e);
    case RX_ESCAPE_CODE_POINTS:
        return read_code_points(e, form->first == 0 ? 16 : 8);
    case RX_ESCAPE_CONTROL_TOGGLE:
        return rx_next_is_in_set(e, form) &&
               rx_yield_character(e, toggled_control(rx_take(parser)));
    case RX_ESCAPE_CONTROL_META:
        return read_control_meta(parser, e->letter, 0, &value) && rx_yield_character(e, value);
    default:
        return false;
    }
}
