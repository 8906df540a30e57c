#include "base/memory.h"
#include "base/unicode/fold.h"
#include "base/unicode/property.h"
#include "base/utf8.h"
#include "unit/unit.h"

static rx_set set_of_characters(const char *characters) {
    rx_text text = rx_text_of(characters);
    rx_set set = {0};
    for (size_t offset = 0; offset < text.length;) {
        set = rx_set_union(test_arena, set, rx_set_of(test_arena, rx_utf8_next(text, &offset)));
    }
    return set;
}

static bool folds_to(rx_set set, unsigned version, rx_set expected) {
    return rx_set_equal(rx_fold_simple(test_arena, set, version), expected);
}

RX_TEST(each_character_folds_to_its_whole_group) {
    static const struct {
        const char *group;
        unsigned since;
    } cases[] = {
        {"7", 14},
        {"Ii", 14},
        {"\u0130", 14}, /* the Turkish letters have no simple folding */
        {"\u0131", 14},
        {"Kk\u212A", 14}, /* with the Kelvin sign */
        {"Ssſ", 14},
        {"ßẞ", 14},
        {"Σςσ", 14},
        {"Θθϑϴ", 14},
        {"Ǆǅǆ", 14},
        {"\U0001E921\U0001E943", 14}, /* the last cased letter */
        {"\uFB05\uFB06", 16},         /* the st ligatures */
        {"\u019B\uA7DC", 16},         /* an old letter with a new capital */
        {"\U00016EA0\U00016EBB", 17}, /* Beria Erfe */
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_text text = rx_text_of(cases[i].group);
        rx_set group = set_of_characters(cases[i].group);
        for (size_t offset = 0; offset < text.length;) {
            rx_set one = rx_set_of(test_arena, rx_utf8_next(text, &offset));
            for (unsigned version = RX_OLDEST_UNICODE; version <= RX_NEWEST_UNICODE; version++) {
                CHECK(folds_to(one, version, version >= cases[i].since ? group : one),
                      "U+%04X in Unicode %u", one.bounds[0], version);
            }
        }
    }
}

RX_TEST(sets_fold_member_by_member) {
    const rx_set letters = RX_SET('A', 'Z' + 1, 'a', 'z' + 1, 0x17F, 0x180, 0x212A, 0x212B);
    CU_ASSERT(folds_to(rx_set_range(test_arena, 'a', 'z'), 14, letters));
    CU_ASSERT(folds_to(set_of_characters("Kk_b"), 14, set_of_characters("Kk\u212A_bB")));
    CU_ASSERT(folds_to((rx_set){0}, 17, (rx_set){0}));
    CU_ASSERT(folds_to(rx_set_complement(test_arena, set_of_characters("k")), 17, rx_set_all));
}

RX_TEST(ascii_folding_leaves_other_characters_alone) {
    rx_set folded = rx_fold_ascii(test_arena, set_of_characters("@AkZz[é\u017F"));
    CU_ASSERT(rx_set_equal(folded, set_of_characters("@AaKkZz[é\u017F")));
    CU_ASSERT_EQUAL(rx_fold_ascii(test_arena, (rx_set){0}).count, 0);
}
