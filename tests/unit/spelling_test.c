/* The JSON-string layer, against RFC 8259. */
#include "base/limits.h"
#include "base/memory.h"
#include "regex/analysis/model.h"
#include "regex/automata/spelling.h"
#include "unit/dialects.h"
#include "unit/unit.h"

static bool holds(rx_pool *pool, const rx_term *term, const char *text) {
    return rx_holds(pool, term, rx_text_of(text)) == RX_FOUND;
}

/* The texts that match a Python pattern. */
static const rx_term *term_of(rx_pool *pool, const char *pattern) {
    rx_model model =
        rx_model_of(pool, test_dialect("python"), RX_CONTEXT_REGEX, rx_text_of(pattern));
    return CHECK(model.status == RX_MODEL_ENFORCED, "%s", pattern) ? model.language.values.exact
                                                                   : pool->nothing;
}

RX_TEST(the_usual_spelling_escapes_only_what_it_must) {
    CHECK_TEXT(rx_json_spell(test_arena, rx_text_of(""), false), "\"\"");
    CHECK_TEXT(rx_json_spell(test_arena, rx_text_of("a/é😀\x7f"), false), "\"a/é😀\x7f\"");
    CHECK_TEXT(rx_json_spell(test_arena, rx_text_of("\"\\\b\f\n\r\t"), false),
               "\"\\\"\\\\\\b\\f\\n\\r\\t\"");
    CHECK_TEXT(rx_json_spell(test_arena, (rx_text){"\0\x1f\x7f", 3}, true),
               "\"\\u0000\\u001f\\u007f\"");
}

RX_TEST(a_value_has_every_spelling_and_no_other) {
    static const struct {
        const char *value, *text;
        bool spells;
    } cases[] = {
        {"", "\"\"", true},
        {"a", "\"a\"", true},
        {"a", "\"\\u0061\"", true},
        {"a", "\"\\u0041\"", false},
        {"a", "\"\\U0061\"", false},
        {"a", "\"\\a\"", false},
        {"a", "a", false},
        {"a", "\"a", false},
        {"/", "\"/\"", true},
        {"/", "\"\\/\"", true},
        {"\n", "\"\\n\"", true},
        {"\n", "\"\\u000A\"", true},
        {"\n", "\"\n\"", false},
        {"\"", "\"\\\"\"", true},
        {"\"", "\"\"\"", false},
        {"\\", "\"\\\\\"", true},
        {"\\", "\"\\\"", false},
        {"\\n", "\"\\n\"", false},
        {"ÿé", "\"\\u00fFé\"", true},
        {"😀", "\"😀\"", true},
        {"😀", "\"\\ud83d\\uDE00\"", true},
        {"😀", "\"\\ude00\\ud83d\"", false},
        {"😀", "\"\\ud83d\"", false},
        {"😀", "\"\\u1f600\"", false},
    };
    rx_pool pool;
    rx_pool_init(&pool);
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        const rx_term *spellings = rx_term_spellings(&pool, rx_text_of(cases[i].value));
        CHECK(holds(&pool, spellings, cases[i].text) == cases[i].spells, "%s", cases[i].text);
        CHECK(holds(&pool, rx_term_spelled(&pool, spellings, false), cases[i].value), "%s",
              cases[i].value);
    }
    rx_pool_free(&pool);
}

RX_TEST(broken_json_is_told_from_one_string) {
    static const char *const strings[] = {"\"\"", " \"a\"\r\n", "\"\\\"\"", "\"\\u00aF\\/\"",
                                          "\"\x7f😀\""};
    static const char *const broken[] = {"",       "a",        "\"",          "\"a",       "a\"",
                                         "\"\"\"", "\"\\\"",   "\"\\x\"",     "\"\\u12\"", "\"\t\"",
                                         "\"a\",", "\"\"\"\"", "\"\\u12g4\"", "\f\"\""};
    rx_pool pool;
    rx_pool_init(&pool);
    for (size_t i = 0; i < RX_COUNT(strings); i++) {
        CHECK(holds(&pool, rx_term_json_strings(&pool), strings[i]), "%s", strings[i]);
    }
    for (size_t i = 0; i < RX_COUNT(broken); i++) {
        CHECK(!holds(&pool, rx_term_json_strings(&pool), broken[i]), "%s", broken[i]);
    }
    rx_pool_free(&pool);
}

/* A search must find values that no set of the pattern mentions, and only their escapes spell. */
RX_TEST(a_search_finds_the_one_value_that_only_an_escape_spells) {
    static const struct {
        const char *texts, *other_values, *value; /* NULL for none */
    } cases[] = {
        {"\"\\\\n\"", "", "\n"},
        {"\"\\\\u4E2d\"", "", "中"},
        {"\"\\\\u004[12]\"", "A", "B"},
        {"\"\\\\u004[12]\"", "[AB]", NULL},
        {"\"\\\\ud83d\\\\ude0[01]\"", "😀", "😁"},
        {"\"\\\\ud83d\"", "", NULL},
        {"\"\\\\ude00\\\\ud83d\"", "", NULL},
        {"\"\\\\u[0-9a-f]{4}\"", "[^\\uabcd]", "\uabcd"},
        {"\"\n\"|\"\"\"|\"a", "", NULL},
        {"\".{2}\"", "..|[^\\t]", "\t"},
    };
    rx_pool pool;
    rx_pool_init(&pool);
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        const rx_term *values = rx_term_spelled(&pool, term_of(&pool, cases[i].texts), false);
        rx_evidence evidence = rx_search(&pool, values, term_of(&pool, cases[i].other_values),
                                         RX_ALL_CHARACTERS, RX_MAX_PROOF_STEPS);
        CHECK(evidence.outcome == (cases[i].value ? RX_FOUND : RX_ABSENT), "%s", cases[i].texts);
        CHECK_TEXT(evidence.text, cases[i].value ? cases[i].value : "");
    }
    rx_pool_free(&pool);
}

RX_TEST(white_space_around_the_quotes_is_no_part_of_the_value) {
    rx_pool pool;
    rx_pool_init(&pool);
    const rx_term *values = rx_term_spelled(&pool, term_of(&pool, " \"a\"\n|\"b\",|x\"c\""), true);
    CU_ASSERT(holds(&pool, values, "a"));
    CU_ASSERT(!holds(&pool, values, " a") && !holds(&pool, values, "a\n"));
    CU_ASSERT(!holds(&pool, values, "b") && !holds(&pool, values, "c"));
    rx_pool_free(&pool);
}
