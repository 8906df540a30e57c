/* The shortcuts for large counts and for spellings, against counting every round. */
#include "base/memory.h"
#include "regex/analysis/model.h"
#include "regex/automata/large_counts.h"
#include "regex/automata/pairs.h"
#include "regex/automata/step.h"
#include "unit/dialects.h"
#include "unit/naive.h"
#include "unit/unit.h"

enum { PATTERNS = 150, STEPS = 300000, ROUNDS = 215 };

static const naive_grammar grammar = {
    (const char *const[]){"a", "b", "[ab]", ".", "[^b]", "é", "\\S", "ab", "\\b", "$", NULL},
    (const char *const[]){"(?:@){100}", "(?:@){0,100}", "(?:@){1,101}", "(?:@){99,}",
                          "(?:@){70,200}?", "(?:@){2}", "(?:@)*", "(?:@)?", "(?=@)", NULL}};

/* Between them they read by priority, in bytes, in code units and as JSON text. */
static const struct {
    const char *dialect;
    rx_context context;
} readings[] = {
    {"python", RX_CONTEXT_REGEX},   {"outlines", RX_CONTEXT_REGEX},
    {"xgrammar", RX_CONTEXT_REGEX}, {"outlines", RX_CONTEXT_SCHEMA},
    {"python", RX_CONTEXT_SCHEMA},  {"xgrammar", RX_CONTEXT_SCHEMA},
};

/* NULL if that reading has no exact model of it. */
static const rx_term *term_of(rx_pool *pool, size_t reading, const char *pattern) {
    reading %= RX_COUNT(readings);
    rx_model model = rx_model_of(pool, test_dialect(readings[reading].dialect),
                                 readings[reading].context, rx_text_of(pattern));
    bool is_exact = model.status == RX_MODEL_ENFORCED && !model.language.opaque;
    return is_exact ? model.language.values.exact : NULL;
}

static const char *some_pattern(size_t number, uint32_t *seed) {
    const char *pattern = "";
    while (!strstr(pattern, "0}") && !strstr(pattern, "1}") && !strstr(pattern, ",}")) {
        pattern = naive_some_pattern(test_arena, grammar, 2 + number % 4, seed);
    }
    return pattern;
}

static size_t compare_rounds(rx_pool *pool, const rx_term *start, rx_text word,
                             const char *pattern) {
    size_t compared = 0;
    const rx_term *counted = start;
    rx_pool_allow(pool, STEPS);
    for (size_t rounds = 1; rounds <= ROUNDS && counted != pool->nothing; rounds++) {
        counted = rx_step_text(pool, counted, word);
        if (rounds % 50 > 2 && rounds % 50 < 49) {
            continue;
        }
        const rx_term *skipped = rx_step_rounds(pool, start, word, rounds);
        bool agree = skipped->accepts == counted->accepts &&
                     rx_step(pool, skipped, 'b')->accepts == rx_step(pool, counted, 'b')->accepts;
        if (pool->spent) {
            break;
        }
        CHECK(agree, "%s after %zu of %s", pattern, rounds, word.data);
        compared++;
    }
    return compared;
}

RX_TEST(skipping_rounds_leads_where_counting_them_does) {
    static const char *const words[] = {"a", "ab", "é", "a\"", "😀"};
    uint32_t seed = 1;
    size_t compared = 0;
    for (size_t i = 0; i < PATTERNS; i++) {
        const char *pattern = some_pattern(i, &seed);
        rx_pool pool;
        rx_pool_init(&pool);
        const rx_term *start = term_of(&pool, i / 4, pattern);
        for (size_t j = 0; start && j < RX_COUNT(words); j++) {
            compared += compare_rounds(&pool, start, rx_text_of(words[j]), pattern);
        }
        rx_pool_free(&pool);
    }
    CHECK(compared > 1000, "only %zu", compared);
}

static rx_presence search_plainly(rx_pool *pool, const rx_term *within, const rx_term *without) {
    rx_pool_allow(pool, STEPS);
    rx_pairs pairs;
    rx_pairs_open(&pairs, pool, within, without, RX_ALL_CHARACTERS, (rx_pair_rules){0});
    rx_explore_depth_first(&pairs);
    rx_presence outcome = rx_pairs_are_exhausted(&pairs) ? RX_ABSENT : RX_UNDECIDED;
    outcome = pairs.found ? RX_FOUND : outcome;
    rx_pairs_close(&pairs);
    return outcome;
}

static rx_presence check_search(rx_pool *pool, const rx_term *within, const rx_term *without,
                                const char *pattern) {
    rx_evidence found = rx_search(pool, within, without, RX_ALL_CHARACTERS, STEPS);
    if (found.outcome == RX_ABSENT) {
        rx_presence plain = search_plainly(pool, within, without);
        CHECK(plain != RX_FOUND, "%s", pattern);
        return plain;
    }
    rx_pool_allow(pool, STEPS);
    bool differ = rx_step_text(pool, within, found.text)->accepts &&
                  !rx_step_text(pool, without, found.text)->accepts;
    if (found.outcome == RX_UNDECIDED || pool->spent) {
        return RX_UNDECIDED;
    }
    CHECK(differ, "%s on %s", pattern, found.text.data);
    return RX_FOUND;
}

/* The pattern with its first count of 100 made 101, so that only long texts tell them apart. */
static const char *one_more(const char *pattern) {
    const char *count = strstr(pattern, "100}");
    return count ? rx_format(test_arena, "%.*s101%s", (int)(count - pattern), pattern, count + 3)
                 : pattern;
}

RX_TEST(a_search_with_shortcuts_agrees_with_one_without) {
    uint32_t seed = 2;
    size_t outcomes[RX_FOUND + 1] = {0};
    for (size_t i = 0; i < PATTERNS; i++) {
        const char *pattern = some_pattern(i, &seed);
        rx_pool pool;
        rx_pool_init(&pool);
        const rx_term *a = term_of(&pool, 0, i / 24 % 2 ? one_more(pattern) : pattern);
        const rx_term *b = term_of(&pool, i / 4, pattern);
        if (a && b) {
            outcomes[check_search(&pool, a, b, pattern)]++;
            outcomes[check_search(&pool, b, a, pattern)]++;
        }
        rx_pool_free(&pool);
    }
    CHECK(outcomes[RX_ABSENT] > 40 && outcomes[RX_FOUND] > 40, "only %zu and %zu",
          outcomes[RX_ABSENT], outcomes[RX_FOUND]);
}

RX_TEST(a_large_count_takes_no_more_steps_than_a_few_rounds) {
    static const struct {
        size_t reading;
        const char *source, *target;
        rx_presence lost; /* in the target */
        size_t length;    /* of the one text that is, or 0 */
    } cases[] = {
        {1, "[a-z]{1,65536}", "[a-z]{1,65536}", RX_ABSENT, 0},
        {1, "a{1,65537}", "a{1,65536}", RX_FOUND, 65537},
        {0, "(?:ab){0,65536}", "(?:a(?:ba){0,65535}b)?", RX_ABSENT, 0},
        {0, "(?:ab){0,65536}", "(?:a(?:ba){0,65534}b)?", RX_FOUND, 131072},
        {0, "(?:aa){40000}", "(?:aa)*", RX_ABSENT, 0},
        /* Each quote takes two characters of the JSON text. */
        {5, "\"{0,32768}", "^.{0,65536}$", RX_ABSENT, 0},
        {5, "\"{0,32769}", "^.{0,65536}$", RX_FOUND, 32769},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_pool pool;
        rx_pool_init(&pool);
        const rx_term *source = term_of(&pool, 0, cases[i].source);
        const rx_term *target = term_of(&pool, cases[i].reading, cases[i].target);
        /* Counts that fall at different rates are beyond the general pairs, and are counted. */
        bool is_counted = cases[i].reading == 5 && cases[i].lost == RX_ABSENT;
        rx_evidence found = rx_search(&pool, source, target, RX_ALL_CHARACTERS,
                                      is_counted ? RX_MAX_PROOF_STEPS : STEPS);
        CHECK(found.outcome == cases[i].lost && found.text.length == cases[i].length, "%s in %s",
              cases[i].source, cases[i].target);
        rx_pool_free(&pool);
    }
}
