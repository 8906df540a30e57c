#include "document/number.h"

#include "base/memory.h"
#include "document/document.h"
#include "unit/unit.h"

static const rx_value *value_of(const char *yaml) {
    return rx_read_yaml(test_arena, rx_text_of(yaml)).roots.items[0];
}

static rx_number number_of(const char *yaml) {
    rx_number number;
    CHECK(rx_number_of(value_of(yaml), &number), "%s", yaml);
    return number;
}

RX_TEST(numbers_are_ordered_exactly) {
    static const char *const ascending[] = {"-1e401",
                                            "-1e400",
                                            "-9007199254740993",
                                            "-9007199254740992",
                                            "-1",
                                            "-1e-400",
                                            "0",
                                            "1e-400",
                                            "0.1",
                                            "0.10000000000000000001",
                                            "0.11",
                                            "1",
                                            "9.99",
                                            "10",
                                            "10.01",
                                            "9007199254740992",
                                            "9007199254740993",
                                            "18446744073709551615",
                                            "18446744073709551616",
                                            "1e400",
                                            "1.1e400"};
    for (size_t i = 0; i < RX_COUNT(ascending); i++) {
        for (size_t j = 0; j < RX_COUNT(ascending); j++) {
            rx_number a = number_of(ascending[i]);
            rx_number b = number_of(ascending[j]);
            CHECK(rx_number_compare(&a, &b) == (i > j) - (i < j), "%s, %s", ascending[i],
                  ascending[j]);
        }
    }
}

RX_TEST(the_spelling_of_a_number_does_not_matter) {
    static const char *const pairs[][2] = {{"0", "-0.0e7"},  {"100", "1E+2"},    {"100", "100.00"},
                                           {"0.05", "5e-2"}, {".5", "+0.50"},    {"255", "0xFf"},
                                           {"8", "0o10"},    {"1002", "10.02e2"}};
    for (size_t i = 0; i < RX_COUNT(pairs); i++) {
        rx_number a = number_of(pairs[i][0]);
        rx_number b = number_of(pairs[i][1]);
        CHECK(rx_number_compare(&a, &b) == 0, "%s", pairs[i][1]);
    }
}

RX_TEST(what_is_not_finite_or_too_long_is_no_number) {
    const char *const texts[] = {".inf",
                                 "-.inf",
                                 ".nan",
                                 "'1'",
                                 "true",
                                 "1e99999999999",
                                 "0x10000000000000000",
                                 rx_format(test_arena, "1%0*d", RX_MAX_NUMBER_DIGITS, 1)};
    rx_number number;
    for (size_t i = 0; i < RX_COUNT(texts); i++) {
        CHECK(!rx_number_of(value_of(texts[i]), &number), "%s", texts[i]);
    }
    number = number_of(rx_format(test_arena, "1%0*d", RX_MAX_NUMBER_DIGITS - 1, 1));
    CHECK(number.length == RX_MAX_NUMBER_DIGITS, "%d", number.length);
}

RX_TEST(multiples_are_exact) {
    static const struct {
        const char *step, *number;
        bool is_multiple;
    } cases[] = {{"0.1", "0.3", true},
                 {"0.01", "19.99", true},
                 {"0.01", "19.991", false},
                 {"1.5", "-4.5", true},
                 {"7", "0", true},
                 {"20", "10", false},
                 {"2", "9007199254740993", false},
                 {"3", "18446744073709551615", true},
                 {"3", "1e400", false},
                 {"1024", "1e400", true},
                 {"1024", "1e9", false},
                 {"1e-400", "1", true},
                 {"1e400", "1", false}};
    bool holds = false;
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_number step = number_of(cases[i].step);
        rx_number number = number_of(cases[i].number);
        CHECK(rx_number_divides(&step, &number, &holds) && holds == cases[i].is_multiple,
              "%s of %s", cases[i].number, cases[i].step);
    }
    static const char *const undecided[] = {"0", "-2", "1234567890123456789"};
    for (size_t i = 0; i < RX_COUNT(undecided); i++) {
        rx_number step = number_of(undecided[i]);
        CHECK(!rx_number_divides(&step, &step, &holds), "%s", undecided[i]);
    }
}

RX_TEST(a_count_is_whole_and_not_negative) {
    CHECK(rx_count_or(value_of("2.0e1"), 7) == 20, "whole");
    CHECK(rx_count_or(value_of("1e400"), 7) == SIZE_MAX, "huge");
    CHECK(rx_count_or(value_of("1.5"), 7) == 7 && rx_count_or(value_of("-1"), 7) == 7, "no count");
}
