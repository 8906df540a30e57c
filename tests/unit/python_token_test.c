#include <stdlib.h>

#include "base/memory.h"
#include "extract/python/string.h"
#include "extract/python/tokens.h"
#include "unit/unit.h"

/* Tokens between spaces; < and > stand for the edges of a string with fields, or of a field. */
static rx_text dump(const char *source) {
    rx_py_tokens tokens = rx_py_tokenize(test_arena, rx_text_of(source));
    rx_buffer out = {0};
    for (size_t i = 0; i + 1 < tokens.count; i++) {
        rx_py_token token = tokens.items[i];
        rx_text text = rx_text_slice(rx_text_of(source), token.span.start, token.span.end);
        const char *edge = token.kind == RX_PY_OPEN ? "<" : token.kind == RX_PY_CLOSE ? ">" : "$";
        rx_buffer_add_string(&out, i ? " " : "");
        rx_buffer_add(&out, text.length ? text : rx_text_of(edge));
    }
    free(tokens.items);
    return rx_buffer_finish(&out, test_arena);
}

RX_TEST(python_source_is_split_into_tokens) {
    CHECK_TEXT(dump("a==1.5 # x\r\n\n\tb\\\n**=(c,\n d)"), "a == 1.5 $ b **= ( c , d )");
    CHECK_TEXT(dump("if'a'Rb'\\'' ''"), "if 'a' Rb'\\'' ''");
    CHECK_TEXT(dump("f'{{a}}\\N{BULLET}'"), "f'{{a}}\\N{BULLET}'");
    CHECK_TEXT(dump("f'{a['}']:#>{w}}' b"), "< < a [ '}' ] < w > > > b");
    CHECK_TEXT(dump("rf'\\{f'{a}'}'"), "< < < < a > > > >");
}

RX_TEST(python_brackets_are_paired_in_any_text) {
    static const char alphabet[] = "f'{}(:\\\n";
    enum { LENGTH = 6, BITS = 3 };
    for (unsigned number = 0; number < 1U << LENGTH * BITS; number++) {
        char source[LENGTH + 1] = {0};
        for (unsigned i = 0; i < LENGTH; i++) {
            source[i] = alphabet[number >> i * BITS & ((1U << BITS) - 1)];
        }
        rx_py_tokens tokens = rx_py_tokenize(test_arena, rx_text_of(source));
        bool is_sound = tokens.items[tokens.count - 1].kind == RX_PY_NEWLINE;
        for (size_t i = 0; i < tokens.count; i++) {
            rx_py_token token = tokens.items[i];
            is_sound &= token.span.end <= LENGTH &&
                        (token.kind != RX_PY_OPEN || tokens.items[token.last].kind == RX_PY_CLOSE);
        }
        free(tokens.items);
        if (!CHECK(is_sound, "%s", source)) {
            return;
        }
    }
}

RX_TEST(python_strings_know_their_bytes) {
    static const struct {
        rx_span decoded, written;
    } cases[] = {{{0, 1}, {1, 2}},  {{1, 3}, {2, 6}},  {{2, 2}, {2, 2}},
                 {{3, 4}, {8, 10}}, {{0, 5}, {1, 11}}, {{5, 5}, {11, 11}}};
    rx_text source = rx_text_of("'a\\xe9\\\n\\\\b'");
    rx_code_string string = {.arena = test_arena};
    CU_ASSERT(rx_py_decode_string(&string, source, (rx_span){0, (uint32_t)source.length}));
    const rx_value *value = rx_code_string_finish(&string, 0);
    CHECK_TEXT(rx_value_text(value), "aé\\b");
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_span found = rx_value_locate(value, source, cases[i].decoded);
        CHECK(found.start == cases[i].written.start && found.end == cases[i].written.end, "%zu", i);
    }
}
