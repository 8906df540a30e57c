#include "base/memory.h"
#include "base/unicode/kinds.h"
#include "unit/unit.h"

RX_TEST(the_kinds_and_the_surrogates_cover_every_code_point_once) {
    const rx_set kinds[] = {rx_version_dependent, rx_controls_and_line_separators,
                            rx_foreign_digits_and_spaces, rx_legible, rx_obscure};
    rx_set rest = rx_set_complement(test_arena, rx_set_surrogates);
    for (size_t i = 0; i < RX_COUNT(kinds); i++) {
        CHECK(rx_set_difference(test_arena, kinds[i], rest).count == 0, "kind %zu", i);
        rest = rx_set_difference(test_arena, rest, kinds[i]);
    }
    CU_ASSERT_EQUAL(rest.count, 0);
}

RX_TEST(characters_have_their_kind) {
    static const struct {
        const rx_set *kind;
        uint32_t code_point;
        bool visible;
    } cases[] = {
        {&rx_legible, ' ', true},
        {&rx_legible, '0', true},
        {&rx_legible, '~', true},
        {&rx_legible, 0xB2, true},    /* superscript two */
        {&rx_legible, 0x4E2D, true},  /* a Han character */
        {&rx_legible, 0x1F600, true}, /* an emoji */
        {&rx_foreign_digits_and_spaces, 0x663, true},
        {&rx_foreign_digits_and_spaces, 0xA0, false},
        {&rx_obscure, '\t', false},
        {&rx_obscure, '\n', false},
        {&rx_obscure, 0x301, false},  /* a combining accent */
        {&rx_obscure, 0x202E, false}, /* right-to-left override */
        {&rx_obscure, 0x3164, false}, /* the Hangul filler, an invisible letter */
        {&rx_obscure, 0xE000, false},
        {&rx_version_dependent, 0x378, false},   /* unassigned */
        {&rx_version_dependent, 0x11F50, false}, /* a digit since 15 */
        {&rx_version_dependent, 0x10FC, false},  /* Lowercase since 15 */
        {&rx_version_dependent, 0x363, false},   /* Alphabetic since 16 */
        {&rx_version_dependent, 0x19B, false},   /* has a capital since 16 */
        {&rx_version_dependent, 0x295, false},   /* Lo since 17 */
        {&rx_controls_and_line_separators, 0x1B, false},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        uint32_t code_point = cases[i].code_point;
        CHECK(rx_set_contains(*cases[i].kind, code_point), "U+%04X", code_point);
        CHECK(rx_is_visible(code_point) == cases[i].visible, "U+%04X", code_point);
    }
}

RX_TEST(the_controls_are_exactly_those_stated) {
    const rx_set expected = RX_SET(0, '\t', '\v', ' ', 0x7F, 0xA0, 0x2028, 0x202A, 0xFEFF, 0xFF00);
    CU_ASSERT(rx_set_equal(rx_controls_and_line_separators, expected));
}

RX_TEST(wide_and_fullwidth_characters_take_two_columns) {
    static const uint32_t cases[][2] = {{'a', 1},    {0x3B1, 1},  {0xFF71, 1}, {0x4E2D, 2},
                                        {0xAC00, 2}, {0xFF10, 2}, {0x1F600, 2}};
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK(rx_display_width(cases[i][0]) == cases[i][1], "U+%04X", cases[i][0]);
    }
}
