#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "unit/unit.h"
#include "verify/engines/engine.h"

#define EACH_ENGINE(engine) for (rx_engine engine = 0; (engine) < RX_ENGINE_COUNT; (engine)++)

static rx_match_outcome run(rx_engine engine, rx_text pattern, rx_text text, rx_match_mode mode) {
    const char *error = NULL;
    rx_regex *regex = rx_regex_compile(test_arena, engine, pattern, &error);
    if (!CHECK(regex != NULL, "%s: %s: %s", rx_engine_name(engine), pattern.data, error)) {
        return RX_OUTCOME_NO_MATCH;
    }
    rx_match_outcome outcome = rx_regex_match(regex, text, mode);
    rx_regex_free(regex);
    return outcome;
}

static bool covers(rx_engine engine, const char *pattern, const char *text) {
    return run(engine, rx_text_of(pattern), rx_text_of(text), RX_MATCH_WHOLE) == RX_OUTCOME_MATCH;
}

static const char *refusal(rx_engine engine, rx_text pattern) {
    const char *error = "";
    rx_regex_free(rx_regex_compile(test_arena, engine, pattern, &error));
    return error;
}

static rx_text run_of_a(size_t length) {
    return (rx_text){memset(RX_NEW_ARRAY(test_arena, char, length), 'a', length), length};
}

RX_TEST(engines_have_names_and_versions) {
    const char *names[RX_ENGINE_COUNT] = {"pcre2", "re2", "oniguruma"};
    rx_engine found = RX_ENGINE_COUNT;
    EACH_ENGINE(engine) {
        CU_ASSERT_STRING_EQUAL(rx_engine_name(engine), names[engine]);
        CU_ASSERT(rx_engine_named(rx_text_of(names[engine]), &found) && found == engine);
    }
    CU_ASSERT_FALSE(rx_engine_named(rx_text_of("xgrammar"), &found));
    CU_ASSERT(rx_text_starts_with(rx_text_of(rx_engine_version(RX_ENGINE_PCRE2)), "10."));
    CU_ASSERT_PTR_NULL(strchr(rx_engine_version(RX_ENGINE_PCRE2), ' '));
    CU_ASSERT(rx_text_starts_with(rx_text_of(rx_engine_version(RX_ENGINE_ONIGURUMA)), "6."));
}

RX_TEST(a_whole_match_need_not_be_the_first_match) {
    static const struct {
        const char *pattern, *text;
        bool whole, search;
    } cases[] = {
        {"a|ab", "ab", true, true}, {"a+?", "aaa", true, true},  {"b", "ab", false, true},
        {"a", "ab", false, true},   {"a$", "a\n", false, false}, {"c", "ab", false, false},
        {"", "", true, true},       {"", "a", false, true},      {".", "é", true, true},
        {"..", "😀", false, false},
    };
    EACH_ENGINE(engine) {
        for (size_t i = 0; i < RX_COUNT(cases); i++) {
            rx_text pattern = rx_text_of(cases[i].pattern);
            rx_text text = rx_text_of(cases[i].text);
            /* Only RE2's `$` does not match before a final newline. */
            bool search = cases[i].search || (strchr(text.data, '\n') && engine != RX_ENGINE_RE2);
            CHECK(covers(engine, pattern.data, text.data) == cases[i].whole, "%s: %s",
                  rx_engine_name(engine), pattern.data);
            CHECK((run(engine, pattern, text, RX_MATCH_SEARCH) == RX_OUTCOME_MATCH) == search,
                  "%s: %s", rx_engine_name(engine), pattern.data);
        }
    }
}

RX_TEST(the_pattern_is_not_wrapped) {
    CU_ASSERT(covers(RX_ENGINE_PCRE2, "(?x)a # comment", "a"));
    CU_ASSERT(covers(RX_ENGINE_ONIGURUMA, "(?x)a # comment", "a"));
    CU_ASSERT(covers(RX_ENGINE_PCRE2, "\\Qa)", "a)"));
    CU_ASSERT(covers(RX_ENGINE_RE2, "\\Qa)", "a)"));
    EACH_ENGINE(engine) {
        CHECK(strstr(refusal(engine, rx_text_of("a)|(b")), engine == RX_ENGINE_RE2 ? ")" : "paren"),
              "%s", rx_engine_name(engine));
    }
}

RX_TEST(each_library_keeps_its_defaults) {
    CU_ASSERT_FALSE(covers(RX_ENGINE_PCRE2, "\\d", "٣"));
    CU_ASSERT(covers(RX_ENGINE_PCRE2, "(*UCP)\\d", "٣"));
    CU_ASSERT_FALSE(covers(RX_ENGINE_RE2, "\\d", "٣"));
    CU_ASSERT(covers(RX_ENGINE_ONIGURUMA, "\\d", "٣"));
}

RX_TEST(patterns_and_texts_may_hold_nul) {
    rx_text with_nul = {"a\0b", 3};
    EACH_ENGINE(engine) {
        CU_ASSERT_EQUAL(run(engine, with_nul, with_nul, RX_MATCH_WHOLE), RX_OUTCOME_MATCH);
        CU_ASSERT_EQUAL(run(engine, with_nul, rx_text_of("a"), RX_MATCH_SEARCH),
                        RX_OUTCOME_NO_MATCH);
        CU_ASSERT_EQUAL(run(engine, rx_text_of("a"), with_nul, RX_MATCH_WHOLE),
                        RX_OUTCOME_NO_MATCH);
        CU_ASSERT_EQUAL(run(engine, (rx_text){0}, (rx_text){0}, RX_MATCH_WHOLE), RX_OUTCOME_MATCH);
    }
}

RX_TEST(bad_input_never_reaches_a_library) {
    EACH_ENGINE(engine) {
        CU_ASSERT_PTR_NOT_NULL(strstr(refusal(engine, rx_text_of("\xED\xA0\x80")), "UTF-8"));
        CU_ASSERT_PTR_NOT_NULL(
            strstr(refusal(engine, run_of_a(RX_MAX_PATTERN_BYTES + 1)), "longer"));
        CU_ASSERT_FALSE(covers(engine, ".*", "a\xF0"));
    }
}

RX_TEST(backtracking_stops_at_a_limit) {
    rx_text exponential = rx_text_of("(a|aa|aaa)+(a|aa)+[bc]");
    rx_text deep = rx_text_of("(a|b)*");
    rx_text long_text = run_of_a(2 * RX_MAX_ENGINE_STACK);
    EACH_ENGINE(engine) {
        bool linear = engine == RX_ENGINE_RE2;
        CHECK(run(engine, exponential, run_of_a(60), RX_MATCH_WHOLE) ==
                  (linear ? RX_OUTCOME_NO_MATCH : RX_OUTCOME_LIMIT),
              "%s", rx_engine_name(engine));
        CHECK(run(engine, deep, long_text, RX_MATCH_WHOLE) ==
                  (linear ? RX_OUTCOME_MATCH : RX_OUTCOME_LIMIT),
              "%s", rx_engine_name(engine));
    }
}
