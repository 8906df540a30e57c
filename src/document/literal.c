#include "document/literal.h"

#include <string.h>

#include "base/utf8.h"
#include "document/spelling.h"

typedef struct {
    rx_arena *arena;
    rx_written_string result;
    rx_text text, document;
    uint32_t passed; /* decoded bytes */
} character_list;

static void add_character(character_list *s, rx_span written) {
    uint32_t code_point = rx_utf8_next(s->text, &(size_t){s->passed});
    RX_PUSH(s->arena, s->result.characters, (rx_written_character){code_point, s->passed, written});
}

/* A piece is an escape, a run of line breaks or a single byte, so perhaps part of a character. */
static bool visit_piece(void *user, rx_span written, rx_text decoded) {
    character_list *s = user;
    bool starts_character = ((unsigned char)decoded.data[0] & 0xC0) != 0x80;
    if (s->result.characters.count) {
        rx_span *last = &s->result.characters.items[s->result.characters.count - 1].written;
        if (!starts_character) {
            last->end = written.end;
        } else if (strchr("\r\n", s->document.data[last->start])) {
            last->end = written.start;
        }
    }
    if (starts_character) {
        add_character(s, written);
    }
    s->passed += (uint32_t)decoded.length;
    return s->passed < s->text.length;
}

static uint32_t end_of_characters(const character_list *s, size_t count, uint32_t otherwise) {
    return count ? s->result.characters.items[count - 1].written.end : otherwise;
}

static rx_literal list_characters(character_list *s, const rx_value *string) {
    if (s->text.length) {
        rx_visit_spelling(string, s->document, 0, visit_piece, s);
    }
    uint32_t start = string->offset;
    size_t count = s->result.characters.count;
    if (rx_is_plain(string->style)) {
        return (rx_literal){.kind = string->style == RX_STYLE_PLAIN ? RX_LITERAL_PLAIN
                                                                    : RX_LITERAL_PLAIN_IN_FLOW,
                            .written = {start, end_of_characters(s, count, start)}};
    }
    if (string->style == RX_STYLE_BLOCK) {
        while (count && s->result.characters.items[count - 1].code_point == '\n') {
            count--;
        }
        return (rx_literal){.kind = RX_LITERAL_BLOCK,
                            .written = {start, end_of_characters(s, count, start)}};
    }
    char quote = s->document.data[start];
    size_t closer = rx_text_skip_to(s->document, end_of_characters(s, count, start + 1),
                                    (const char[]){quote, 0});
    return (rx_literal){.kind = quote == '"' ? RX_LITERAL_DOUBLE_QUOTED : RX_LITERAL_SINGLE_QUOTED,
                        .written = {start, (uint32_t)closer + 1}};
}

static void list_code_characters(character_list *s, const rx_value *string) {
    for (size_t at = 0; at < s->text.length; s->passed = (uint32_t)at) {
        rx_utf8_next(s->text, &at);
        add_character(s, rx_code_locate(string, (rx_span){s->passed, (uint32_t)at}));
    }
}

static rx_literal verbatim_literal(const rx_value *string, rx_text document) {
    rx_span span = {string->offset, string->offset + string->length};
    if (span.start && span.end < document.length && document.data[span.start - 1] == '/' &&
        document.data[span.end] == '/') {
        return (rx_literal){.kind = RX_LITERAL_JS_REGEX, .written = {span.start - 1, span.end + 1}};
    }
    return (rx_literal){.kind = RX_LITERAL_OTHER, .written = span};
}

rx_written_string rx_written_string_of(rx_arena *arena, const rx_value *string, rx_text document) {
    character_list s = {.arena = arena, .text = rx_value_text(string), .document = document};
    if (string->style != RX_STYLE_PIECES && string->style != RX_STYLE_VERBATIM) {
        rx_literal literal = list_characters(&s, string);
        RX_PUSH(arena, s.result.literals, literal);
        return s.result;
    }
    list_code_characters(&s, string);
    if (string->style == RX_STYLE_PIECES && rx_code_literals(string).count) {
        s.result.literals = rx_code_literals(string);
    } else {
        RX_PUSH(arena, s.result.literals, verbatim_literal(string, document));
    }
    return s.result;
}
