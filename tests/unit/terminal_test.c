#include <string.h>

#include "base/memory.h"
#include "document/json_writer.h"
#include "report/snippet.h"
#include "unit/unit.h"

static rx_text written_by(void (*write)(rx_buffer *, rx_text), const char *text) {
    rx_buffer out = {0};
    write(&out, rx_text_of(text));
    return rx_buffer_finish(&out, test_arena);
}

/* `left` times 'a', then `middle`, then `right` times 'b'. */
static const char *padded(size_t left, const char *middle, size_t right) {
    rx_buffer text = {0};
    rx_add_repeated(&text, 'a', left);
    rx_buffer_add_string(&text, middle);
    rx_add_repeated(&text, 'b', right);
    return rx_buffer_finish(&text, test_arena).data;
}

RX_TEST(nothing_shown_can_control_a_terminal) {
    rx_buffer out = {0};
    /* ESC, the one-character CSI, a stray byte, a line separator and a lone surrogate. */
    size_t width = rx_show_string(&out, "\033[m\xC2\x9B\xFF\xE2\x80\xA8\xED\xA0\x80é日");
    CHECK_TEXT(rx_buffer_finish(&out, test_arena), "<U+001B>[m<U+009B><0xFF><U+2028><U+D800>é日");
    CU_ASSERT_EQUAL(width, 8 + 2 + 8 + 6 + 8 + 8 + 1 + 2);
}

RX_TEST(a_witness_cannot_be_misread) {
    static const char *const cases[][2] = {
        {"a b", "a b"},
        {"\"a\\n\"", "\"a\\n\""},
        {"", "<empty string>"},
        {"<empty string>", "<U+003C>empty string>"},
        {"<U+0020>", "<U+003C>U+0020>"},
        {" a ", "<U+0020>a<U+0020>  (U+0020 is a space)"},
        {"a  b", "a<U+0020><U+0020>b  (U+0020 is a space)"},
        {"a\nb", "a<U+000A>b  (U+000A is a newline)"},
        {"\xE2\x80\x8B", "<U+200B>"},
        {"\xE2\x84\xAA", "\xE2\x84\xAA  (with U+212A)"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(written_by(rx_show_witness, cases[i][0]), cases[i][1]);
    }
    CHECK_TEXT(written_by(rx_show_witness, padded(300, "", 200)),
               rx_format(test_arena, "%s  (500 characters)", padded(60, "…", 30)));
}

/* Marks the first '!' of `text` and the `length - 1` bytes after it. */
static rx_text snippet_of(const char *text, uint32_t length) {
    uint32_t start = (uint32_t)strcspn(text, "!");
    rx_snippet snippet = {rx_source_file_wrap(test_arena, "f", rx_text_of(text)),
                          {start, start + length},
                          RX_SEVERITY_ERROR,
                          "why"};
    rx_buffer out = {0};
    rx_show_snippet(&out, false, &snippet);
    return rx_buffer_finish(&out, test_arena);
}

RX_TEST(carets_line_up_under_tabs_wide_and_hidden_characters) {
    CHECK_TEXT(snippet_of("x\r\n\t日\033!本z\r\ny", 4), "  2 |     日<U+001B>!本z\n"
                                                        "    |               ^^^ why\n");
    CHECK_TEXT(snippet_of("a!b\ncd", 5), "  1 | a!b\n"
                                         "    |  ^^ why\n");
    CHECK_TEXT(snippet_of("ab", 0), "  1 | ab\n"
                                    "    |   ^ why\n");
}

RX_TEST(a_long_line_is_cut_around_the_span) {
    CHECK_TEXT(snippet_of(padded(5000, "!", 5000), 1),
               rx_format(test_arena, "  1 | …%s…\n    | %41s^ why\n", padded(40, "!", 59), ""));
}

RX_TEST(json_strings_are_always_valid) {
    CHECK_TEXT(written_by(rx_json_text, "\"\\\n\033\x7Fé😀\xED\xA0\x80\xFF"),
               "\"\\\"\\\\\\n\\u001b\\u007fé😀\\ud800\xEF\xBF\xBD\"");
}
