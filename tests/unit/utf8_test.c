#include "base/memory.h"
#include "base/utf8.h"
#include "unit/unit.h"

RX_TEST(each_length_is_encoded_at_both_its_ends) {
    static const struct {
        uint32_t code_point;
        const char *bytes;
    } cases[] = {
        {0x7F, "\x7F"},
        {0x80, "\xC2\x80"},
        {0x7FF, "\xDF\xBF"},
        {0x800, "\xE0\xA0\x80"},
        {0xFFFF, "\xEF\xBF\xBF"},
        {0x10000, "\xF0\x90\x80\x80"},
        {0x10FFFF, "\xF4\x8F\xBF\xBF"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        char bytes[RX_UTF8_MAX_BYTES];
        rx_text encoded = {bytes, rx_utf8_encode(cases[i].code_point, bytes)};
        CHECK_TEXT(encoded, cases[i].bytes);
    }
}

RX_TEST(every_code_point_decodes_and_only_surrogates_are_invalid) {
    size_t decoded = 0;
    size_t judged = 0;
    for (uint32_t code_point = 0; code_point <= 0x10FFFF; code_point++) {
        char bytes[RX_UTF8_MAX_BYTES];
        rx_text text = {bytes, rx_utf8_encode(code_point, bytes)};
        size_t offset = 0;
        decoded += rx_utf8_next(text, &offset) == code_point && offset == text.length;
        bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
        judged += rx_utf8_valid_length(text) == (surrogate ? 0 : text.length);
    }
    CU_ASSERT_EQUAL(decoded, 0x110000);
    CU_ASSERT_EQUAL(judged, 0x110000);
}

RX_TEST(an_ill_formed_sequence_is_refused_one_byte_at_a_time) {
    static const char *const cases[] = {
        "\x80",             /* a stray continuation */
        "\xC0\x80",         /* overlong */
        "\xC1\xBF",         /* overlong */
        "\xE0\x9F\xBF",     /* overlong */
        "\xF0\x8F\xBF\xBF", /* overlong */
        "\xF4\x90\x80\x80", /* past U+10FFFF */
        "\xF8\x90\x80\x80", /* no such first byte */
        "\xE2\x82",         /* cut short */
        "\xE9t\xE9",        /* Latin-1 */
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_text text = rx_text_of(rx_format(test_arena, "ok%s", cases[i]));
        size_t offset = 2;
        CHECK(rx_utf8_valid_length(text) == 2, "case %zu", i);
        CHECK(rx_utf8_next(text, &offset) == 0xFFFD && offset == 3, "case %zu", i);
    }
    CU_ASSERT_EQUAL(rx_utf8_valid_length((rx_text){"\xE2\x82\xAC", 2}), 0);
}

RX_TEST(surrogate_pairs_split_and_join) {
    static const uint32_t cases[][3] = {
        {0x10000, 0xD800, 0xDC00}, {0x1F600, 0xD83D, 0xDE00}, {0x10FFFF, 0xDBFF, 0xDFFF}};
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        uint32_t astral = cases[i][0];
        uint32_t high = cases[i][1];
        uint32_t low = cases[i][2];
        CHECK(rx_high_surrogate(astral) == high && rx_low_surrogate(astral) == low, "%X", astral);
        CHECK(rx_join_surrogates(high, low) == astral, "%X", astral);
        CHECK(rx_is_high_surrogate(high) && !rx_is_high_surrogate(low), "%X", astral);
        CHECK(rx_is_low_surrogate(low) && !rx_is_low_surrogate(high), "%X", astral);
    }
}
