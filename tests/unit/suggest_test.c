#include "base/memory.h"
#include "base/suggest.h"
#include "unit/unit.h"

static rx_text hint_for(const char *wanted) {
    static const char *const known[] = {"pcre2", "re2", "outlines", "outline", "xgrammar"};
    rx_suggestion suggestion = {.wanted = rx_text_of(wanted)};
    for (size_t i = 0; i < RX_COUNT(known); i++) {
        rx_suggest(&suggestion, known[i]);
    }
    return rx_text_of(rx_suggestion_hint(test_arena, &suggestion));
}

RX_TEST(a_slip_of_any_kind_is_recognised) {
    static const char *const slips[] = {"xgramar", "xgrammmar", "xgrammer", "xgrammra", "XGRAMMAR"};
    for (size_t i = 0; i < RX_COUNT(slips); i++) {
        CHECK_TEXT(hint_for(slips[i]), "; did you mean 'xgrammar'?");
    }
}

RX_TEST(the_closest_name_wins_wherever_it_is_offered) {
    CHECK_TEXT(hint_for("outlin"), "; did you mean 'outline'?");
    CHECK_TEXT(hint_for("outliness"), "; did you mean 'outlines'?");
}

RX_TEST(a_distant_name_gets_no_hint) {
    CHECK_TEXT(hint_for("java"), "");
    CHECK_TEXT(hint_for(""), "");
    CHECK_TEXT(hint_for(rx_format(test_arena, "%500s", "re2")), "");
}
