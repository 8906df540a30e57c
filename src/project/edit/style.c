/* The ways to write a string in each notation. */
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "extract/python/tokens.h"
#include "project/edit/editor.h"

typedef struct {
    rx_arena *arena;
    rx_site site;
    rx_literal literal;
    rx_styles styles;
} chooser;

static rx_text part(const chooser *c, uint32_t start, uint32_t end) {
    return rx_text_slice(c->site.text, start, end);
}

/* The literal's own style, whose delimiters have these lengths. */
static rx_style own_style(const chooser *c, uint32_t opening, uint32_t closing, bool has_escapes) {
    rx_span written = c->literal.written;
    return (rx_style){.kind = c->literal.kind,
                      .opening = part(c, written.start, written.start + opening),
                      .closing = part(c, written.end - closing, written.end),
                      .has_escapes = has_escapes,
                      .replaced = written};
}

static void offer_own(chooser *c, rx_style style) {
    style.keeps_spelling = true;
    RX_PUSH(c->arena, c->styles, style);
    style.keeps_spelling = false;
    if (style.kind != RX_LITERAL_BLOCK) {
        RX_PUSH(c->arena, c->styles, style);
    }
}

static rx_style quoted(const chooser *c, rx_literal_kind kind, const char *quote) {
    return (rx_style){.kind = kind,
                      .opening = rx_text_of(quote),
                      .closing = rx_text_of(quote),
                      .has_escapes = kind != RX_LITERAL_SINGLE_QUOTED,
                      .replaced = c->literal.written};
}

/* `comment` follows the closing quote. */
static void offer_yaml_quotes(chooser *c, rx_text comment) {
    rx_style styles[] = {quoted(c, RX_LITERAL_SINGLE_QUOTED, "'"),
                         quoted(c, RX_LITERAL_DOUBLE_QUOTED, "\"")};
    for (size_t i = 0; i < RX_COUNT(styles); i++) {
        styles[i].closing = rx_text_of(
            rx_format(c->arena, "%s%.*s", styles[i].closing.data, RX_TEXT_ARGS(comment)));
        RX_PUSH(c->arena, c->styles, styles[i]);
    }
}

static void choose_for_block(chooser *c) {
    rx_span written = c->literal.written;
    uint32_t header_end = rx_site_skip(c->site, written.start, "|>+-123456789");
    uint32_t line_end = header_end;
    while (line_end < written.end && !rx_site_has(c->site, line_end, RX_BREAKS)) {
        line_end++;
    }
    offer_own(c, own_style(c, line_end - written.start, 0, false));
    offer_yaml_quotes(c, part(c, header_end, line_end));
}

static void choose_for_python(chooser *c) {
    uint32_t start = c->literal.written.start;
    rx_py_opening opening;
    rx_py_read_opening(c->site.text, start, &opening);
    rx_style style = own_style(c, opening.body - start, opening.quote_length, !opening.is_raw);
    style.doubles_braces = opening.is_formatted;
    offer_own(c, style);
    static const char *const quotes[] = {"\"", "'", "\"\"\"", "'''"};
    rx_text prefix = part(c, start, opening.body - opening.quote_length);
    for (size_t i = 0; opening.is_raw && i < RX_COUNT(quotes); i++) {
        style.opening = rx_text_of(rx_format(c->arena, "%.*s%s", RX_TEXT_ARGS(prefix), quotes[i]));
        style.closing = rx_text_of(quotes[i]);
        style.keeps_spelling = true;
        RX_PUSH(c->arena, c->styles, style);
    }
    RX_PUSH(c->arena, c->styles, quoted(c, RX_LITERAL_PYTHON, opening.quote == '"' ? "\"" : "'"));
}

static void choose_for_raw_template(chooser *c) {
    static const char tag[] = "String.raw";
    offer_own(c, own_style(c, 1, 1, false));
    if (rx_text_ends_with(part(c, 0, c->literal.written.start), tag)) {
        rx_style style = quoted(c, RX_LITERAL_JS, "\"");
        style.replaced.start -= (uint32_t)strlen(tag);
        RX_PUSH(c->arena, c->styles, style);
    }
}

static bool is_bare_key(rx_site site, rx_span written) {
    return site.notation == RX_NOTATION_JAVASCRIPT &&
           rx_site_skip(site, written.start, RX_NAME_BYTES) == written.end &&
           rx_site_has(site, rx_site_skip_layout(site, written.end), ":");
}

rx_styles rx_styles_for(rx_arena *arena, rx_site site, rx_literal literal) {
    chooser c = {.arena = arena, .site = site, .literal = literal};
    switch (literal.kind) {
    case RX_LITERAL_PLAIN:
    case RX_LITERAL_PLAIN_IN_FLOW:
    case RX_LITERAL_SINGLE_QUOTED: {
        bool has_quotes = literal.kind == RX_LITERAL_SINGLE_QUOTED;
        offer_own(&c, own_style(&c, has_quotes, has_quotes, false));
        offer_yaml_quotes(&c, rx_text_of(""));
        break;
    }
    case RX_LITERAL_BLOCK:
        choose_for_block(&c);
        break;
    case RX_LITERAL_PYTHON:
        choose_for_python(&c);
        break;
    case RX_LITERAL_JS_RAW:
        choose_for_raw_template(&c);
        break;
    case RX_LITERAL_OTHER:
        if (is_bare_key(site, literal.written)) {
            RX_PUSH(arena, c.styles, quoted(&c, RX_LITERAL_JS, "\""));
        }
        break;
    default:
        offer_own(&c, own_style(&c, 1, 1, literal.kind != RX_LITERAL_JS_REGEX));
    }
    return c.styles;
}

/* Controls, line breaks of any notation, marks that reorder a line, and what YAML forbids. */
static bool is_unprintable(uint32_t c) {
    return c < ' ' || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || rx_is_surrogate(c) || c == 0xFEFF || c == 0xFFFE ||
           c == 0xFFFF;
}

static bool is_among(uint32_t c, const char *characters) {
    return characters && c && c < RX_FIRST_NON_ASCII && strchr(characters, (int)c);
}

static void add_escape(rx_buffer *out, rx_notation notation, uint32_t c) {
    if (is_among(c, "\n\r\t")) {
        rx_buffer_add_string(out, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
    } else if (c < RX_FIRST_ASTRAL) {
        rx_buffer_format(out, "\\u%04x", (unsigned)c);
    } else if (notation == RX_NOTATION_YAML || notation == RX_NOTATION_PYTHON) {
        rx_buffer_format(out, "\\U%08x", (unsigned)c);
    } else {
        add_escape(out, notation, rx_high_surrogate(c));
        add_escape(out, notation, rx_low_surrogate(c));
    }
}

static bool needs_backslash(rx_text before, const rx_style *style, uint32_t c) {
    char quote = style->closing.data[0];
    if (c == (unsigned char)quote) {
        /* One quote does not end three; should it come to that, the next style is tried. */
        return style->closing.length != 3 || !style->keeps_spelling;
    }
    return c == '\\' || (quote == '`' && c == '{' && rx_text_ends_with(before, "$"));
}

bool rx_spell(rx_buffer *out, const rx_style *style, rx_spelling_rules rules, uint32_t code_point) {
    if (style->has_escapes && (is_unprintable(code_point) || is_among(code_point, rules.avoided) ||
                               (rules.keeps_ascii && code_point >= RX_FIRST_NON_ASCII))) {
        add_escape(out, rules.notation, code_point);
        return true;
    }
    if (style->has_escapes && needs_backslash(rx_buffer_text(out), style, code_point)) {
        rx_buffer_add_byte(out, '\\');
    } else if ((style->kind == RX_LITERAL_SINGLE_QUOTED && code_point == '\'') ||
               (style->doubles_braces && is_among(code_point, "{}"))) {
        rx_buffer_add_code_point(out, code_point);
    }
    rx_buffer_add_code_point(out, code_point);
    return !is_unprintable(code_point);
}
