#include "base/memory.h"
#include "base/unicode/property.h"
#include "unit/unit.h"

static rx_set members(rx_property_family family, const char *name, unsigned version) {
    const rx_property *property = rx_property_find(family, rx_text_of(name), false, version);
    if (!CHECK(property != NULL, "%s in Unicode %u", name, version)) {
        return (rx_set){0};
    }
    return rx_property_members(test_arena, property, version);
}

static uint32_t size_of(rx_set set) {
    uint32_t size = 0;
    for (size_t i = 0; i < set.count; i += 2) {
        size += set.bounds[i + 1] - set.bounds[i];
    }
    return size;
}

/* Both names of what `name` finds in the newest version, or "". */
static rx_text names_of(rx_property_family family, const char *name, bool loose) {
    const rx_property *found = rx_property_find(family, rx_text_of(name), loose, RX_NEWEST_UNICODE);
    return rx_text_of(found ? rx_format(test_arena, "%s %s", rx_property_short_name(found),
                                        rx_property_long_name(found))
                            : "");
}

/* The standard's own totals leave out controls, surrogates and private use. */
RX_TEST(each_version_has_its_published_number_of_characters) {
    static const uint32_t totals[] = {144697, 149186, 154998, 159801};
    for (unsigned i = 0; i < RX_COUNT(totals); i++) {
        uint32_t assigned = size_of(members(RX_PROPERTY_BINARY, "Assigned", 14 + i));
        CHECK(assigned - 65 - 2048 - 137468 == totals[i], "Unicode %u has %u", 14 + i, assigned);
    }
}

RX_TEST(the_major_categories_divide_the_code_space) {
    for (unsigned version = RX_OLDEST_UNICODE; version <= RX_NEWEST_UNICODE; version++) {
        rx_set seen = {0};
        for (const char *letter = "CLMNPSZ"; *letter; letter++) {
            rx_set set = members(RX_PROPERTY_CATEGORY, (char[]){*letter, '\0'}, version);
            CHECK(!rx_set_overlaps(seen, set), "%c in Unicode %u", *letter, version);
            seen = rx_set_union(test_arena, seen, set);
        }
        CHECK(rx_set_equal(seen, rx_set_all), "Unicode %u", version);
    }
}

RX_TEST(membership_follows_the_version) {
    static const struct {
        const char *name;
        rx_property_family family;
        uint32_t code_point;
        const char *from_14; /* y for each version in which it is a member */
    } cases[] = {
        {"LC", RX_PROPERTY_CATEGORY, 0x1C5, "yyyy"},   /* title-case Dž */
        {"LC", RX_PROPERTY_CATEGORY, 0x2B0, "----"},   /* modifier h */
        {"Nd", RX_PROPERTY_CATEGORY, 0x11F50, "-yyy"}, /* Kawi zero */
        {"Nd", RX_PROPERTY_CATEGORY, 0x10D40, "--yy"}, /* Garay zero */
        {"Sc", RX_PROPERTY_CATEGORY, 0x20C1, "---y"},  /* Saudi riyal sign */
        {"Cn", RX_PROPERTY_CATEGORY, 0x20C1, "yyy-"},
        {"Mn", RX_PROPERTY_CATEGORY, 0x1171E, "yy--"},  /* Ahom medial ra became Mc */
        {"Ll", RX_PROPERTY_CATEGORY, 0x295, "yyy-"},    /* the pharyngeal fricative became Lo */
        {"Common", RX_PROPERTY_SCRIPT, 0x30FC, "yyyy"}, /* the prolonged sound mark */
        {"Kana", RX_PROPERTY_SCRIPT, 0x30FC, "----"},
        {"Unknown", RX_PROPERTY_SCRIPT, 0x11F50, "y---"},
        {"Common", RX_PROPERTY_SCRIPT_EXTENSIONS, 0x30FC, "----"},
        {"Kana", RX_PROPERTY_SCRIPT_EXTENSIONS, 0x30FC, "yyyy"},
        {"Latin", RX_PROPERTY_SCRIPT_EXTENSIONS, 'a', "yyyy"},
        {"Latin", RX_PROPERTY_SCRIPT_EXTENSIONS, 0xB7, "--yy"}, /* middle dot */
        {"Lowercase", RX_PROPERTY_BINARY, 0x10FC, "-yyy"},      /* Georgian modifier nar */
        {"Alphabetic", RX_PROPERTY_BINARY, 0x363, "--yy"},      /* combining a */
        {"Emoji", RX_PROPERTY_BINARY, '#', "yyyy"},
        {"Bidi_M", RX_PROPERTY_BINARY, '(', "yyyy"},
        {"CWKCF", RX_PROPERTY_BINARY, 0xA0, "yyyy"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        for (unsigned version = 14; version <= 17; version++) {
            rx_set set = members(cases[i].family, cases[i].name, version);
            bool expected = cases[i].from_14[version - 14] == 'y';
            CHECK(rx_set_contains(set, cases[i].code_point) == expected, "U+%04X, %s, Unicode %u",
                  cases[i].code_point, cases[i].name, version);
        }
    }
}

RX_TEST(small_properties_have_exactly_their_members) {
    const rx_set white_space =
        RX_SET(0x9, 0xE, 0x20, 0x21, 0x85, 0x86, 0xA0, 0xA1, 0x1680, 0x1681, 0x2000, 0x200B, 0x2028,
               0x202A, 0x202F, 0x2030, 0x205F, 0x2060, 0x3000, 0x3001);
    CU_ASSERT(rx_set_equal(members(RX_PROPERTY_BINARY, "White_Space", 16), white_space));
    CU_ASSERT(rx_set_equal(members(RX_PROPERTY_BINARY, "Any", 14), rx_set_all));
    CU_ASSERT(rx_set_equal(members(RX_PROPERTY_BINARY, "ASCII", 15), rx_set_ascii));
    CU_ASSERT(rx_set_equal(members(RX_PROPERTY_CATEGORY, "Cs", 17), rx_set_surrogates));
}

RX_TEST(a_property_is_unknown_before_its_version) {
    static const struct {
        const char *name;
        rx_property_family family;
        unsigned since;
    } cases[] = {
        {"Toto", RX_PROPERTY_SCRIPT, 14},
        {"Kawi", RX_PROPERTY_SCRIPT, 15},
        {"Garay", RX_PROPERTY_SCRIPT_EXTENSIONS, 16},
        {"Sidetic", RX_PROPERTY_SCRIPT, 17},
        {"IDS_Unary_Operator", RX_PROPERTY_BINARY, 16},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_text name = rx_text_of(cases[i].name);
        for (unsigned version = RX_OLDEST_UNICODE; version <= RX_NEWEST_UNICODE; version++) {
            bool found = rx_property_find(cases[i].family, name, false, version) != NULL;
            CHECK(found == (version >= cases[i].since), "%s in %u", cases[i].name, version);
        }
    }
}

RX_TEST(a_version_without_tables_reads_as_the_nearest) {
    CU_ASSERT(rx_set_equal(members(RX_PROPERTY_CATEGORY, "L", 9),
                           members(RX_PROPERTY_CATEGORY, "L", RX_OLDEST_UNICODE)));
    CU_ASSERT(rx_set_equal(members(RX_PROPERTY_CATEGORY, "L", 99),
                           members(RX_PROPERTY_CATEGORY, "L", RX_NEWEST_UNICODE)));
}

RX_TEST(every_kind_of_alias_is_found_in_its_own_family) {
    CHECK_TEXT(names_of(RX_PROPERTY_CATEGORY, "Nd", false), "Nd Decimal_Number");
    CHECK_TEXT(names_of(RX_PROPERTY_CATEGORY, "Decimal_Number", false), "Nd Decimal_Number");
    CHECK_TEXT(names_of(RX_PROPERTY_CATEGORY, "digit", false), "Nd Decimal_Number");
    CHECK_TEXT(names_of(RX_PROPERTY_SCRIPT, "Qaai", false), "Zinh Inherited");
    CHECK_TEXT(names_of(RX_PROPERTY_BINARY, "space", false), "WSpace White_Space");
    CHECK_TEXT(names_of(RX_PROPERTY_CATEGORY, "Greek", true), "");
    CHECK_TEXT(names_of(RX_PROPERTY_BINARY, "Lu", true), "");
}

RX_TEST(only_loose_matching_ignores_case_and_separators) {
    static const char *const spellings[] = {"ahex", "ASCII Hex Digit", "asciihexdigit",
                                            "_a-SCII__hex digit "};
    for (size_t i = 0; i < RX_COUNT(spellings); i++) {
        CHECK_TEXT(names_of(RX_PROPERTY_BINARY, spellings[i], true), "AHex ASCII_Hex_Digit");
        CHECK_TEXT(names_of(RX_PROPERTY_BINARY, spellings[i], false), "");
    }
}

RX_TEST(a_name_must_match_whole) {
    const rx_text names[] = {{0}, {"_ -", 3}, {"Lette", 5}, {"Letters", 7}, {"L\0", 2}, {"\0", 1}};
    for (size_t i = 0; i < RX_COUNT(names); i++) {
        CHECK(!rx_property_find(RX_PROPERTY_CATEGORY, names[i], false, 17), "case %zu", i);
        CHECK(!rx_property_find(RX_PROPERTY_CATEGORY, names[i], true, 17), "case %zu", i);
    }
}
