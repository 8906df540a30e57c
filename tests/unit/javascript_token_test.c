#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "extract/javascript/string.h"
#include "extract/javascript/tokens.h"
#include "unit/unit.h"

/* The regexes and strings of `code`, with a space after each. */
static rx_text literals_of(const char *code, bool allows_jsx) {
    rx_js_tokens tokens = rx_js_tokenize(rx_text_of(code), allows_jsx);
    rx_buffer found = {0};
    for (uint32_t i = 0; i < tokens.count; i++) {
        if (tokens.items[i].kind == RX_JS_REGEX || tokens.items[i].kind == RX_JS_STRING) {
            rx_buffer_format(&found, "%.*s ", RX_TEXT_ARGS(rx_js_text(&tokens, i)));
        }
    }
    rx_js_tokens_free(&tokens);
    return rx_buffer_finish(&found, test_arena);
}

RX_TEST(a_slash_divides_only_after_an_operand) {
    static const char *const cases[][2] = {
        {"a / b / c; f(x) / 2 / y; a[0] / 2 / y; 1. / 2 / 3", ""},
        {"a++ / 2 / b; a! / 2 / b; a.return / 2 / b; a?.in / 2 / b", ""},
        {"a\n/ b / c", ""},
        {"x = /a/g / 2 / 3", "/a/g "},
        {"if (a) /b'/.test(c); return /d/", "/b'/ /d/ "},
        {"a.if(b) / c / d", ""},
        {"{} /a/; !/b/; x => /=/; a ? /c/ : /d/", "/a/ /b/ /=/ /c/ /d/ "},
        {"f(/[/]\\/'/, 'a')", "/[/]\\/'/ 'a' "},
        {"// it's /a/\n/* '\n/b/ */ /c/", "/c/ "},
        {"#!/usr/bin/env node\n'a'", "'a' "},
        {"x = /a\n'b'", "'b' "},
        {"'a\n'b'", "'b' "},
        {"`a${`b${/}`/}'`}\\${'c'}` + `d`", "/}`/ `d` "},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(literals_of(cases[i][0], false), cases[i][1]);
        CHECK_TEXT(literals_of(cases[i][0], true), cases[i][1]);
    }
}

RX_TEST(jsx_text_is_not_code_and_generics_are_not_jsx) {
    static const char *const cases[] = {
        "x = <p>it's `here, http://a /* </p>; /a/",
        "x = <><a b='\\' c={d} {...e} /><i>'{/a/}'</i></>",
        "x = <List<Item> a=\"}\">'</List>; /a/",
        "x = c ? <a /* ' */ /> : <b.c>'</b.c>; /a/",
        "f = <T,>(x: T) => /a/",
        "f = <T extends U<V>>(x: T) => /a/",
        "type F = <T>(x: T) => T; /a/",
        "a < b; c <<d; f<T>(/a/); <b></b>",
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(literals_of(cases[i], true), "/a/ ");
    }
    CHECK_TEXT(literals_of("<b>x; /a/; '</b>'", false), "/a/ '</b>' ");
}

static bool is_paired(const rx_js_tokens *tokens) {
    size_t depth = 0;
    for (uint32_t i = 0; i < tokens->count; i++) {
        const rx_js_token *token = &tokens->items[i];
        depth += token->kind == RX_JS_OPEN;
        depth -= token->kind == RX_JS_CLOSE;
        if (tokens->items[token->partner].partner != i || token->span.end > tokens->text.length ||
            (token->kind == RX_JS_OPEN && (token->partner <= i || token->stop <= token->partner))) {
            return false;
        }
    }
    return !depth;
}

RX_TEST(every_short_text_has_its_brackets_paired) {
    static const char alphabet[] = "(){}`$/<>a'\\";
    enum { LENGTH = 5, BASE = sizeof alphabet - 1, COUNT = BASE * BASE * BASE * BASE * BASE };
    size_t unpaired = 0;
    for (size_t number = 0; number < COUNT; number++) {
        char code[LENGTH];
        for (size_t i = 0, rest = number; i < LENGTH; i++, rest /= BASE) {
            code[i] = alphabet[rest % BASE];
        }
        rx_js_tokens tokens = rx_js_tokenize((rx_text){code, LENGTH}, true);
        unpaired += !is_paired(&tokens);
        rx_js_tokens_free(&tokens);
    }
    CU_ASSERT_EQUAL(unpaired, 0);
}

static const rx_value *decode(const char *literal, bool is_raw) {
    rx_span whole = {0, (uint32_t)strlen(literal)};
    return rx_js_decode_string(test_arena, rx_text_of(literal), whole, is_raw);
}

RX_TEST(escapes_are_decoded_as_javascript_does) {
    static const char *const cases[][2] = {
        {"'\\\\d\\d\\'\\/'", "\\dd'/"},
        {"'\\b\\f\\n\\r\\t\\v'", "\b\f\n\r\t\v"},
        {"'\\x41B\\u00e9\\u{1F600}\\ud83d\\ude00'", "ABé😀😀"},
        {"'\\101\\400\\8'", "A 08"},
        {"'a\\\r\nb\\\nc'", "abc"},
        {"`a\r\nb\\${c}`", "a\nb${c}"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(rx_value_text(decode(cases[i][0], false)), cases[i][1]);
    }
    CHECK_TEXT(rx_value_text(decode("`\\d\\\r\n`", true)), "\\d\\\n");
}

RX_TEST(a_regexp_source_is_escaped_and_keeps_its_places) {
    const char *literal = "'a/[/]\\\\/\\n'";
    rx_text code = rx_text_of(literal);
    const rx_value *source =
        rx_js_regexp_source(test_arena, code, (rx_regexp_call){.string = decode(literal, false)});
    CHECK_TEXT(rx_value_text(source), "a\\/[/]\\/\\n");
    rx_span class = rx_value_locate(source, code, (rx_span){3, 6});
    CHECK_TEXT(rx_text_slice(code, class.start, class.end), "[/]");
    source = rx_js_regexp_source(test_arena, rx_text_of("''"),
                                 (rx_regexp_call){.string = decode("''", false)});
    CHECK_TEXT(rx_value_text(source), "(?:)");
}
