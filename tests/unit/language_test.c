#include "base/limits.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "regex/automata/covers.h"
#include "regex/automata/language.h"
#include "regex/syntax/parse.h"
#include "unit/dialects.h"
#include "unit/naive.h"
#include "unit/unit.h"

enum { MAX_FAILURES = 10, MAX_REPEAT_DEPTH = 2 };

static const naive_grammar everything = {
    RX_NAMES("a", "b", ".", "[^a]", "", "^", "$", "\\Z", "\\b", "\\B", "(?m:^)", "(?m:$)"),
    RX_NAMES("@*", "@+", "@?", "@*?", "@+?", "@??", "@*+", "@++", "@?+", "@{2}", "@{0,2}",
             "@{1,2}?", "@{2,}", "@{1,2}+", "(?>@)", "(?=@)", "(?!@)", "(?<=@)", "(?<!@)")};
static const naive_grammar looks = {RX_NAMES("a", "\\b", "$"),
                                    RX_NAMES("@*", "(?=@)", "(?!@)", "(?<!@)")};
static const naive_grammar atomics = {RX_NAMES("a", "."),
                                      RX_NAMES("@?", "@+?", "@*+", "@{1,2}", "(?>@)")};
static const naive_grammar counts = {RX_NAMES("a", "b", "[ab]"),
                                     RX_NAMES("@*", "@?", "@{2}", "@{0,2}", "@{1,3}", "@{2,}")};
static const naive_grammar priorities = {RX_NAMES("a", ".", "", "\\b"),
                                         RX_NAMES("@*", "@?", "@+?", "@??", "@{1,2}")};

/* Python's syntax with ASCII classes, and with look-behinds of any length. */
static const rx_node *parse(rx_arena *arena, const char *pattern) {
    static rx_reader reader;
    if (!reader.name) {
        reader = *rx_dialect_handlings(test_dialect("python"), RX_CONTEXT_REGEX)->items[0].reader;
        reader.look_behind = RX_BEHIND_ANY;
    }
    rx_syntax syntax = rx_parse(arena, &reader, rx_text_of(rx_format(arena, "(?a)%s", pattern)));
    if (!syntax.root) {
        CHECK(false, "%s: %s", pattern, syntax.error.reason);
        return rx_node_new(arena, RX_NODE_EMPTY, RX_CONSTRUCT_OTHER, (rx_span){0, 0});
    }
    return syntax.root;
}

static unsigned repeat_depth(const rx_node *node) {
    unsigned deepest = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        unsigned depth = repeat_depth(node->children.items[i]);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + (node->kind == RX_NODE_REPEAT && node->max > 1);
}

/* Without deeply nested repeats, on which backtracking takes too long. */
static rx_strings some_patterns(naive_grammar grammar, size_t count, size_t min_size,
                                size_t max_size) {
    rx_strings patterns = {0};
    uint32_t seed = 1;
    while (patterns.count < count) {
        size_t size = min_size + patterns.count % (max_size - min_size + 1);
        const char *pattern = naive_some_pattern(test_arena, grammar, size, &seed);
        if (repeat_depth(parse(test_arena, pattern)) <= MAX_REPEAT_DEPTH) {
            RX_PUSH(test_arena, patterns, pattern);
        }
    }
    return patterns;
}

static bool expects(const rx_pattern_reading *reading, rx_text text) {
    return reading->semantics.leftmost_first
               ? naive_first_match_is_whole(reading->root, text)
               : naive_matches(reading->root, text, reading->semantics.search);
}

static bool repeats_nothing(const rx_node *node) {
    return node->kind == RX_NODE_REPEAT && node->max > 1 &&
           rx_node_width(node->children.items[0]).min == 0;
}

static bool agrees(rx_pool *pool, const char *pattern, const rx_pattern_reading *reading,
                   naive_texts texts) {
    /* Engines differ on the priorities after an iteration that matched nothing. So the model may
     * give up on one in an atomic group, and follows automata rather than backtracking. */
    bool disputed = rx_node_find(reading->root, repeats_nothing);
    if (disputed && reading->semantics.leftmost_first) {
        return true;
    }
    rx_language language = rx_language_of(pool, reading);
    if (language.opaque) {
        return CHECK(disputed, "%s is opaque", pattern);
    }
    for (size_t i = 0; i < texts.count; i++) {
        bool expected = expects(reading, texts.items[i]);
        if (rx_holds(pool, language.values.exact, texts.items[i]) !=
            (expected ? RX_FOUND : RX_ABSENT)) {
            return CHECK(false, "%s (search: %d) should %s <%s>", pattern,
                         reading->semantics.search, expected ? "take" : "refuse",
                         texts.items[i].data);
        }
    }
    return true;
}

static void check_matching(rx_strings patterns, rx_semantics semantics, size_t max_length) {
    naive_texts texts = naive_all_texts(test_arena, "ab\n", max_length);
    size_t failures = 0;
    for (size_t i = 0; i < patterns.count && failures < MAX_FAILURES; i++) {
        rx_pool pool;
        rx_pool_init(&pool);
        rx_pattern_reading reading = {parse(&pool.arena, patterns.items[i]), semantics, false,
                                      false};
        failures += !agrees(&pool, patterns.items[i], &reading, texts);
        rx_pool_free(&pool);
    }
    CHECK(patterns.count > 0 && failures == 0, "of %zu patterns", patterns.count);
}

static void check_whole_and_search(rx_strings patterns, size_t max_length) {
    check_matching(patterns, (rx_semantics){.search = false}, max_length);
    check_matching(patterns, (rx_semantics){.search = true}, max_length);
}

RX_TEST(every_small_pattern_matches_as_backtracking_does) {
    check_whole_and_search(naive_all_patterns(test_arena, everything, 3), 3);
}

RX_TEST(nested_lookarounds_match_as_backtracking_does) {
    check_whole_and_search(naive_all_patterns(test_arena, looks, 5), 3);
}

RX_TEST(nested_atomic_groups_match_as_backtracking_does) {
    check_whole_and_search(naive_all_patterns(test_arena, atomics, 5), 4);
}

RX_TEST(nested_counts_match_as_backtracking_does) {
    check_matching(naive_all_patterns(test_arena, counts, 4), (rx_semantics){0}, 5);
}

RX_TEST(larger_patterns_match_as_backtracking_does) {
    check_whole_and_search(some_patterns(everything, 3000, 4, 12), 4);
}

RX_TEST(leftmost_first_keeps_only_the_first_match) {
    check_matching(naive_all_patterns(test_arena, priorities, 5),
                   (rx_semantics){.leftmost_first = true}, 4);
}

/* A pattern, its term, and which of the short texts backtracking accepts. */
typedef struct {
    const char *pattern;
    rx_pattern_reading reading;
    const rx_term *term;
    bool *takes;
} specimen;

typedef RX_VECTOR(specimen) specimens;

static specimens specimens_of(rx_pool *pool, rx_strings patterns, bool search, naive_texts texts) {
    specimens all = {0};
    for (size_t i = 0; i < patterns.count; i++) {
        rx_pattern_reading reading = {.root = parse(&pool->arena, patterns.items[i]),
                                      .semantics.search = search};
        rx_language language = rx_language_of(pool, &reading);
        bool *takes = RX_NEW_ARRAY(test_arena, bool, texts.count);
        for (size_t j = 0; j < texts.count; j++) {
            takes[j] = expects(&reading, texts.items[j]);
        }
        if (!language.opaque) {
            RX_PUSH(test_arena, all,
                    (specimen){patterns.items[i], reading, language.values.exact, takes});
        }
    }
    return all;
}

static const rx_text *shortest_separator(const specimen *within, const specimen *without,
                                         naive_texts texts) {
    for (size_t i = 0; i < texts.count; i++) {
        if (within->takes[i] && !without->takes[i]) {
            return &texts.items[i];
        }
    }
    return NULL;
}

static bool is_right(rx_evidence evidence, const specimen *within, const specimen *without,
                     const rx_text *separator) {
    if (evidence.outcome != RX_FOUND) {
        return evidence.outcome == RX_ABSENT && !separator;
    }
    return expects(&within->reading, evidence.text) && !expects(&without->reading, evidence.text) &&
           (!separator || rx_utf8_count(evidence.text) <= separator->length);
}

static void check_pairs(rx_strings patterns, bool search) {
    naive_texts texts = naive_all_texts(test_arena, "ab\n-", 4);
    rx_pool pool;
    rx_pool_init(&pool);
    rx_cover_proofs proofs = {.pool = &pool, .repertoire = RX_ALL_CHARACTERS};
    specimens all = specimens_of(&pool, patterns, search, texts);
    size_t failures = 0;
    size_t found = 0;
    size_t covered = 0;
    for (size_t i = 0; i < all.count * all.count && failures < MAX_FAILURES; i++) {
        const specimen *within = &all.items[i / all.count];
        const specimen *without = &all.items[i % all.count];
        const rx_text *separator = shortest_separator(within, without, texts);
        rx_evidence evidence =
            rx_search(&pool, within->term, without->term, RX_ALL_CHARACTERS, RX_MAX_PROOF_STEPS);
        bool covers = rx_covers(&proofs, without->term, within->term);
        found += evidence.outcome == RX_FOUND;
        covered += covers && within->term != without->term;
        if (!is_right(evidence, within, without, separator) || (covers && separator)) {
            failures++;
            CHECK(false, "%s but not %s (search: %d): outcome %d <%s>, covers %d; expected <%s>",
                  within->pattern, without->pattern, search, evidence.outcome, evidence.text.data,
                  covers, separator ? separator->data : "none");
        }
    }
    CHECK(found > all.count && covered > all.count, "%zu found, %zu covered", found, covered);
    rx_table_free(&proofs.known);
    rx_pool_free(&pool);
}

RX_TEST(search_and_covers_agree_with_brute_force) {
    check_pairs(some_patterns(everything, 130, 1, 7), false);
    check_pairs(some_patterns(everything, 130, 1, 7), true);
}

RX_TEST(search_and_covers_agree_with_brute_force_on_counts) {
    check_pairs(naive_all_patterns(test_arena, counts, 3), false);
    check_pairs(some_patterns(counts, 130, 4, 6), false);
}

static const rx_term *term_of(rx_pool *pool, const char *pattern) {
    return rx_language_of(pool, &(rx_pattern_reading){.root = parse(&pool->arena, pattern)})
        .values.exact;
}

RX_TEST(huge_counts_are_exact) {
    static const struct {
        const char *within, *without;
        rx_presence outcome;
        size_t length;
    } cases[] = {
        {"a{0,4000000000}", "[ab]{0,4000000000}", RX_ABSENT, 0},
        {"a{1000000,2000000}", "a+", RX_ABSENT, 0},
        {"[ab]{0,4000000000}", "a{0,4000000000}", RX_FOUND, 1},
        {"a{0,5001}", "a{0,5000}", RX_FOUND, 5001},
        {"a{4999,}", "a{5000,}", RX_FOUND, 4999},
        {"(?:a{50}){100}", "a{5000}", RX_ABSENT, 0},
        {"(?:a{50}){100}", "a{5001}", RX_FOUND, 5000},
        /* The product of the counts is 2^32, which must not wrap to 0. */
        {"", "(?:a{65536}){65536}", RX_FOUND, 0},
        {"a", "(?:a{0,65536}){0,65536}", RX_ABSENT, 0},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_pool pool;
        rx_pool_init(&pool);
        const rx_term *within = term_of(&pool, cases[i].within);
        rx_evidence evidence = rx_search(&pool, within, term_of(&pool, cases[i].without),
                                         RX_ALL_CHARACTERS, RX_MAX_PROOF_STEPS);
        CHECK(evidence.outcome == cases[i].outcome && evidence.text.length == cases[i].length,
              "%s but not %s: outcome %d, length %zu", cases[i].within, cases[i].without,
              evidence.outcome, evidence.text.length);
        rx_pool_free(&pool);
    }
}

RX_TEST(a_spent_budget_decides_nothing_and_spoils_nothing) {
    for (uint64_t steps = 0; steps < 200; steps++) {
        rx_pool pool;
        rx_pool_init(&pool);
        const rx_term *within = term_of(&pool, "(?:a|\\bb|(?<=a)c){300}");
        const rx_term *without = term_of(&pool, "(?!a{300})[a-c]*");
        rx_evidence cut = rx_search(&pool, within, without, RX_ALL_CHARACTERS, steps);
        CHECK(cut.outcome == RX_UNDECIDED, "%u steps", (unsigned)steps);
        if (steps % 10 == 0) {
            rx_evidence full =
                rx_search(&pool, within, without, RX_ALL_CHARACTERS, RX_MAX_PROOF_STEPS);
            CHECK(full.outcome == RX_FOUND && full.text.length == 300, "after %u steps",
                  (unsigned)steps);
        }
        rx_pool_free(&pool);
    }
}

RX_TEST(a_search_keeps_to_its_repertoire) {
    static const struct {
        const char *pattern;
        rx_repertoire repertoire;
        const char *text; /* NULL for none */
    } cases[] = {
        {"\\x01|aa", RX_ORDINARY_CHARACTERS, "aa"},     {"\\x01|aa", RX_ALL_CHARACTERS, "\x01"},
        {"[\\x01a]", RX_ALL_CHARACTERS, "a"},           {"\\u0663", RX_ORDINARY_CHARACTERS, NULL},
        {"\\u0663", RX_ORDINARY_AND_FOREIGN, "\u0663"}, {"\\ud800", RX_ALL_CHARACTERS, NULL},
    };
    rx_pool pool;
    rx_pool_init(&pool);
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_evidence evidence = rx_search(&pool, term_of(&pool, cases[i].pattern), pool.nothing,
                                         cases[i].repertoire, RX_MAX_PROOF_STEPS);
        CHECK(evidence.outcome == (cases[i].text ? RX_FOUND : RX_ABSENT), "%s", cases[i].pattern);
        CHECK_TEXT(evidence.text, cases[i].text ? cases[i].text : "");
    }
    rx_pool_free(&pool);
}
