/* xgrammar prints a class into the text of a grammar, and parses that. The round trip changes
 * meanings: an escaped caret comes back as a negation, and \xNN swallows the digits after it. */
#include <string.h>

#include "regex/quirks/quirks.h"

enum { DELETE = 0x7F, LAST_BYTE = 0xFF };

static const char *spell(rx_arena *arena, uint32_t character) {
    static const char controls[] = "\0\a\b\t\n\v\f\r\x1B";
    static const char letters[] = "0abtnvfre";
    for (size_t i = 0; letters[i]; i++) {
        if (character == (uint32_t)controls[i]) {
            return rx_format(arena, "\\%c", letters[i]);
        }
    }
    if (character >= ' ' && character < DELETE) {
        return rx_format(arena, strchr("\\]-", (int)character) ? "\\%c" : "%c", (char)character);
    }
    if (character <= LAST_BYTE) {
        return rx_format(arena, "\\x%02x", character);
    }
    return rx_format(arena, character < RX_FIRST_ASTRAL ? "\\u%04x" : "\\U%08x", character);
}

static void respell_escape(rx_parser *parser, rx_symbols *respelled) {
    size_t start = parser->at;
    uint32_t letter = rx_peek_at(parser, 1);
    const rx_escape_form *form =
        letter < RX_FIRST_NON_ASCII ? parser->reader->class_escapes[letter] : NULL;
    if (form && form->kind == RX_ESCAPE_TEXT) {
        parser->at += 2;
        rx_symbols_add_inserted(parser->arena, respelled, form->text, rx_span_from(parser, start));
        return;
    }
    const rx_node *node = rx_parse_escape(parser, true);
    if (node && node->is_character) {
        rx_symbols_add_inserted(parser->arena, respelled,
                                rx_text_of(spell(parser->arena, node->code_point)), node->span);
        return;
    }
    for (size_t i = start; i < parser->at; i++) {
        RX_PUSH(parser->arena, *respelled, parser->symbols.items[i]);
    }
}

static rx_symbols respell_class(rx_parser *parser) {
    rx_symbols respelled = {0};
    for (bool closed = false; !closed && !rx_at_end(parser);) {
        closed = rx_peek(parser) == ']';
        if (rx_peek(parser) == '\\') {
            respell_escape(parser, &respelled);
        } else {
            RX_PUSH(parser->arena, respelled, parser->symbols.items[parser->at]);
            parser->at++;
        }
    }
    return respelled;
}

rx_node *rx_xgrammar_respelled_classes(rx_parser *parser) {
    size_t start = parser->at;
    rx_symbols respelled = respell_class(parser);
    rx_parser second = *parser;
    second.symbols = respelled;
    second.at = 0;
    second.respelled = true;
    rx_node *node = rx_parse_brackets(&second, false);
    const rx_syntax_error *error = &second.error;
    if (!error->reason) {
        return node;
    }
    bool changed = respelled.count != parser->at - start;
    return rx_fail_on(parser, error->span, error->construct,
                      rx_format(parser->arena, "%s%s", error->reason,
                                changed ? " once its escapes are spelled out" : ""));
}
