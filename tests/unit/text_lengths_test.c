#include "schema/text_lengths.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "regex/analysis/lengths.h"
#include "regex/analysis/model.h"
#include "unit/dialects.h"
#include "unit/unit.h"

/* Far too few to go through a large count one by one. */
enum { STEPS = 20000, LONGEST_SPELLED = 100 };

static rx_text_question question_for(rx_pool *pool, const char *dialect, const char *pattern,
                                     uint32_t min, uint32_t max) {
    rx_model model =
        rx_model_of(pool, test_dialect(dialect), RX_CONTEXT_SCHEMA, rx_text_of(pattern));
    return (rx_text_question){model.language.values.exact,
                              pool->nothing,
                              {min, max},
                              RX_ORDINARY_CHARACTERS,
                              LONGEST_SPELLED};
}

RX_TEST(a_large_length_is_settled_in_few_steps) {
    static const struct {
        const char *pattern;
        uint32_t min, max;
        rx_presence expected;
    } cases[] = {
        {"^[a-z]+$", 65537, RX_UNBOUNDED, RX_FOUND},
        {"^[0-9]{3}$", 65536, RX_UNBOUNDED, RX_ABSENT},
        {"^(ab)+$", 65536, 65536, RX_FOUND},
        {"^(ab)+$", 65537, 65537, RX_ABSENT},
        {"^(ab)+$", 65537, 65538, RX_FOUND},
        /* 65535 is 3 * 21845, and 65540 is 5 * 13108. */
        {"^((abc)*|(defgh)*)$", 65536, 65537, RX_ABSENT},
        {"^((abc)*|(defgh)*)$", 65539, 65540, RX_FOUND},
        {"^x{7}(abc)*$", 4000000000U, 4000000000U, RX_FOUND},
        {"^x{7}(abc)*$", 4000000001U, 4000000002U, RX_ABSENT},
        {"^a$", 2, 1, RX_ABSENT},
    };
    for (size_t i = 0; i < 2 * RX_COUNT(cases); i++) {
        rx_pool pool;
        rx_pool_init(&pool);
        rx_text_question question =
            question_for(&pool, i % 2 ? "xgrammar@0.2.8" : "ecma", cases[i / 2].pattern,
                         cases[i / 2].min, cases[i / 2].max);
        rx_evidence found = rx_search_with_lengths(&pool, &question, STEPS);
        CHECK(found.outcome == cases[i / 2].expected, "case %zu", i);
        rx_pool_free(&pool);
    }
}

RX_TEST(levels_agree_with_a_search_that_counts) {
    static const char *const patterns[] = {"^(ab)+$",           "^a{6,9}$",        "^(aaa|bbbbb)+$",
                                           "^[a-z]+(-x{4})*$",  "^(?!.*aa)[ab]+$", "b\\b",
                                           "^(a{7}|(bc){4,})$", "^[^a]*a[^a]{5}$", "^$"};
    for (size_t i = 0; i < RX_COUNT(patterns) * RX_COUNT(patterns); i++) {
        rx_pool pool;
        rx_pool_init(&pool);
        const char *other = patterns[i / RX_COUNT(patterns)];
        for (uint32_t min = 0; min < 14; min++) {
            rx_text_question q = question_for(&pool, "ecma", patterns[i % RX_COUNT(patterns)], min,
                                              min + 5 * (min % 2));
            q.without = question_for(&pool, "ecma", other, 0, 0).within;
            rx_evidence found = rx_search_with_lengths(&pool, &q, RX_MAX_BLAME_STEPS);
            const rx_term *counted =
                rx_term_and(&pool, q.within, rx_term_of_lengths(&pool, q.lengths));
            rx_evidence expected =
                rx_search(&pool, counted, q.without, q.repertoire, RX_MAX_BLAME_STEPS);
            CHECK(found.outcome == expected.outcome, "pair %zu from %u", i, min);
            CHECK(found.outcome != RX_FOUND ||
                      (rx_utf8_count(found.text) == rx_utf8_count(expected.text) &&
                       rx_holds(&pool, counted, found.text) == RX_FOUND &&
                       rx_holds(&pool, q.without, found.text) == RX_ABSENT),
                  "pair %zu from %u", i, min);
        }
        rx_pool_free(&pool);
    }
}
