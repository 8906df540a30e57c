#include "unit/unit.h"

RX_TEST(texts_compare_by_length_and_every_byte) {
    CU_ASSERT(rx_text_equal((rx_text){"a\0b", 3}, (rx_text){"a\0bc", 3}));
    CU_ASSERT_FALSE(rx_text_equal((rx_text){"a\0b", 3}, (rx_text){"a\0c", 3}));
    CU_ASSERT_FALSE(rx_text_is((rx_text){"a\0", 2}, "a"));
    CU_ASSERT(rx_text_is((rx_text){0}, ""));
}

RX_TEST(prefixes_and_suffixes_stay_inside_the_text) {
    rx_text text = rx_text_slice(rx_text_of("<a.yaml>"), 1, 7);
    CHECK_TEXT(text, "a.yaml");
    CU_ASSERT(rx_text_starts_with(text, "a.") && rx_text_ends_with(text, ".yaml"));
    CU_ASSERT(rx_text_starts_with(text, "a.yaml") && rx_text_ends_with(text, "a.yaml"));
    CU_ASSERT(rx_text_starts_with((rx_text){0}, "") && rx_text_ends_with((rx_text){0}, ""));
    CU_ASSERT_FALSE(rx_text_starts_with(text, "a.yaml>") || rx_text_starts_with(text, "yaml"));
    CU_ASSERT_FALSE(rx_text_ends_with(text, "<a.yaml") || rx_text_ends_with(text, "a."));
}

RX_TEST(a_backward_slice_is_empty) {
    CHECK_TEXT(rx_text_slice(rx_text_of("abc"), 2, 1), "");
}

RX_TEST(the_hash_gives_the_published_fnv_1a_values) {
    CU_ASSERT_EQUAL(rx_text_hash(rx_text_of("")), 0x811C9DC5);
    CU_ASSERT_EQUAL(rx_text_hash(rx_text_of("a")), 0xE40C292C);
    CU_ASSERT_EQUAL(rx_text_hash(rx_text_of("foobar")), 0xBF9CF968);
}

RX_TEST(copies_and_formatted_strings_end_in_nul) {
    rx_text part = {"abcdefghij", 8};
    CU_ASSERT_STRING_EQUAL(rx_text_copy(test_arena, part).data, "abcdefgh");
    CU_ASSERT_STRING_EQUAL(rx_text_copy(test_arena, (rx_text){0}).data, "");
    CU_ASSERT_STRING_EQUAL(rx_format(test_arena, "%.*s:%d", RX_TEXT_ARGS(part), 9), "abcdefgh:9");
    CU_ASSERT_STRING_EQUAL(rx_format(test_arena, "%s", ""), "");
}

RX_TEST(only_ascii_hexadecimal_digits_have_a_value) {
    for (int value = 0; value < 16; value++) {
        CHECK(rx_hex_digit("0123456789abcdef"[value]) == value, "%x", value);
        CHECK(rx_hex_digit("0123456789ABCDEF"[value]) == value, "%X", value);
    }
    size_t digits = 0;
    for (uint32_t character = 0; character <= 0xFFFF; character++) {
        digits += rx_hex_digit(character) != -1;
    }
    CU_ASSERT_EQUAL(digits, 10 + 6 + 6);
}
