#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "document/document.h"
#include "document/source_file.h"
#include "unit/dialects.h"
#include "unit/live.h"
#include "unit/unit.h"

#define CONSTRUCTS RX_SOURCE_DIR "/corpus/constructs"

enum { MISMATCHES_SHOWN = 10, SMALL_SIZE = 3, RANDOM_PATTERNS = 600, MIN_CONSTRUCTS = 300 };

/* An atomic repeat of what can be empty is opaque, and this grammar writes many. */
enum { MAX_SKIPPED_PERCENT = 25 };

static const naive_grammar small = {RX_NAMES("a", "b", ".", "[^a]", "\\n", "", "^", "$", "\\A",
                                             "\\z", "\\Z", "\\b", "\\B", "(?m:^)", "(?m:$)"),
                                    RX_NAMES("@*", "@+", "@?", "@*?", "@*+", "@?+", "@{2}",
                                             "@{0,2}", "@{2,}", "@{1,2}+", "(?>@)", "(?=@)",
                                             "(?!@)", "(?<=@)", "(?<!@)")};

static const char *const sample_texts[] = {
    "",       "a",        "aa",     "aaa",     "aaaa", "aaaaaa", "A",    "b",     "B",
    "ab",     "aB",       "abb",    "abab",    "abc",  "ac",     "bca",  "c",     "d",
    "x",      "xA",       "g",      "k",       "u",    "p",      "z",    "0",     "12",
    "8",      "81",       "-",      "_",       "^",    "]",      "[",    ":",     ".",
    "a.",     "a..",      "!",      "\"",      "\\",   "/",      " ",    "a b",   "\t",
    "\n",     "\n\n",     "\r",     "\r\n",    "a\n",  "\na",    "\v",   "\x11",  "\x1B",
    "\x7F",   "\xC2\x85", "\u00A0", "a\u00A0", "²",    "é",      "É",    "aéa",   "á",
    "ÿ",      "ß",        "ẞ",      "ss",      "sS",   "ßs",     "sß",   "ſ",     "\u212A",
    "st",     "ﬆ",        "ffi",    "ﬃ",       "ﬀi",   "α",      "я",    "٣",     "\u060C",
    "\u2028", "\u2140",   "\u3000", "中",      "😀",    "x{",     "a{,}", "a{02}", "o{8}",
    "ab\n",   "a]"};

static naive_texts samples(void) {
    naive_texts texts = {0};
    for (size_t i = 0; i < RX_COUNT(sample_texts); i++) {
        RX_PUSH(test_arena, texts, rx_text_of(sample_texts[i]));
    }
    RX_PUSH(test_arena, texts, (rx_text){"\0", 1});
    return texts;
}

static naive_texts texts_of(const char *const *strings) {
    naive_texts texts = {0};
    for (; *strings; strings++) {
        RX_PUSH(test_arena, texts, rx_text_of(*strings));
    }
    return texts;
}

static live_report compare_all(const rx_dialect *dialect, naive_texts patterns, naive_texts texts) {
    live_report report = {0};
    for (size_t i = 0; i < patterns.count && report.mismatches.count < MISMATCHES_SHOWN; i++) {
        live_compare(test_arena, dialect, patterns.items[i], texts, &report);
    }
    return report;
}

/* The RE2 that was measured is among those that do not tell their version. */
static bool is_measured_version(rx_engine engine) {
    const char *version = rx_engine_version(engine);
    const char *measured = test_dialect(rx_engine_name(engine))->info.measured_on;
    return !version ||
           rx_text_ends_with(rx_text_of(measured), rx_format(test_arena, " %s", version));
}

/* Releases differ in their corners, so only the common syntax is held against any other. */
typedef enum { ANY_VERSION, MEASURED_VERSION } scope;

static void check_libraries(scope versions, naive_texts patterns, naive_texts texts,
                            size_t max_skipped_percent) {
    for (rx_engine engine = 0; engine < RX_ENGINE_COUNT; engine++) {
        const char *name = rx_engine_name(engine);
        if (versions == MEASURED_VERSION && !is_measured_version(engine)) {
            printf("skipped: %s %s is not the version that its profile was measured on\n", name,
                   rx_engine_version(engine));
            continue;
        }
        live_report report = compare_all(test_dialect(name), patterns, texts);
        for (size_t i = 0; i < report.mismatches.count; i++) {
            CHECK(false, "%s", report.mismatches.items[i]);
        }
        CHECK(report.matches > 0 && report.matches < report.texts, "%s: %zu of %zu texts match",
              name, report.matches, report.texts);
        CHECK(report.skipped * 100 <= report.cases * max_skipped_percent, "%s: %zu of %zu skipped",
              name, report.skipped, report.cases);
    }
}

RX_TEST(every_small_regex_agrees_on_every_short_string) {
    rx_strings all = naive_all_patterns(test_arena, small, SMALL_SIZE);
    RX_PUSH(test_arena, all, NULL);
    check_libraries(MEASURED_VERSION, texts_of(all.items), naive_all_texts(test_arena, "ab\n", 3),
                    MAX_SKIPPED_PERCENT);
}

RX_TEST(the_common_syntax_agrees_in_any_version) {
    const naive_grammar common = {RX_NAMES("a", ".", "[^a]", "^", "$", "\\b"),
                                  RX_NAMES("(@)*", "(@)+?", "(@)?")};
    rx_strings all = naive_all_patterns(test_arena, common, SMALL_SIZE);
    RX_PUSH(test_arena, all, NULL);
    check_libraries(ANY_VERSION, texts_of(all.items), naive_all_texts(test_arena, "ab\n", 3), 0);
}

RX_TEST(larger_regexes_agree_on_every_short_string) {
    naive_texts patterns = {0};
    uint32_t seed = 1;
    for (size_t i = 0; i < RANDOM_PATTERNS; i++) {
        RX_PUSH(test_arena, patterns,
                rx_text_of(naive_some_pattern(test_arena, small, SMALL_SIZE + 1 + i % 5, &seed)));
    }
    check_libraries(MEASURED_VERSION, patterns, naive_all_texts(test_arena, "ab\n", 4),
                    MAX_SKIPPED_PERCENT);
}

static void add_patterns_of(const char *path, naive_texts *patterns) {
    const char *error = NULL;
    const rx_source_file *file = rx_source_file_read(test_arena, path, &error);
    rx_documents documents =
        file ? rx_read_yaml(test_arena, rx_source_file_text(file)) : (rx_documents){0};
    const rx_value *list =
        documents.roots.count == 1 ? rx_value_get(documents.roots.items[0], "regexes") : NULL;
    CHECK(list, "%s is no inventory", path);
    for (size_t i = 0; list && i < rx_value_count(list); i++) {
        RX_PUSH(test_arena, *patterns,
                rx_value_text(rx_value_get(rx_value_at(list, i), "pattern")));
    }
}

RX_TEST(every_construct_of_the_corpus_agrees) {
    struct dirent **names = NULL;
    int count = scandir(CONSTRUCTS, &names, NULL, alphasort);
    naive_texts patterns = {0};
    for (int i = 0; i < count; i++) {
        if (rx_text_ends_with(rx_text_of(names[i]->d_name), ".yaml")) {
            add_patterns_of(rx_format(test_arena, "%s/%s", CONSTRUCTS, names[i]->d_name),
                            &patterns);
        }
        free(names[i]);
    }
    free((void *)names);
    CHECK(patterns.count >= MIN_CONSTRUCTS, "%zu patterns", patterns.count);
    check_libraries(MEASURED_VERSION, patterns, samples(), 3);
}

RX_TEST(the_libraries_own_syntax_agrees) {
    check_libraries(MEASURED_VERSION, texts_of(live_exact_cases), samples(), 0);
}

RX_TEST(what_is_not_modelled_is_still_accepted_or_rejected_rightly) {
    check_libraries(MEASURED_VERSION, texts_of(live_opaque_cases), samples(), 100);
}

RX_TEST(deep_groups_are_refused_where_the_library_refuses_them) {
    enum { PCRE2_DEPTH = 250 };
    naive_texts patterns = {0};
    const char *pattern = "a";
    for (size_t depth = 1; depth <= PCRE2_DEPTH + 1; depth++) {
        pattern = rx_format(test_arena, "(%s)", pattern);
        if (depth >= PCRE2_DEPTH) {
            RX_PUSH(test_arena, patterns, rx_text_of(pattern));
        }
    }
    check_libraries(MEASURED_VERSION, patterns, texts_of(RX_NAMES("a", "b")), 0);
}

RX_TEST(a_wrong_profile_of_a_library_is_caught) {
    static const struct {
        const char *name, *change;
    } cases[] = {
        {"pcre2", "detached_modifiers: false"},
        {"pcre2", "faults: []"},
        {"pcre2", "sets: {word: Letter}"},
        {"re2", "max_count_product: 0"},
        {"re2", "fold_sets: false"},
        {"oniguruma", "flags_open_group: false"},
        {"oniguruma", "byte_escapes: false"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        const char *error = NULL;
        const char *profile = rx_format(
            test_arena, "format_version: 1\nname: %s\nextends: %s\nreaders: {main: {%s}}\n",
            cases[i].name, cases[i].name, cases[i].change);
        const rx_registry *registry = test_load_profiles(RX_NAMES(profile), &error);
        const rx_dialect *dialect =
            registry ? rx_registry_find(registry, test_arena, rx_text_of(cases[i].name), &error)
                     : NULL;
        CHECK(dialect &&
                  compare_all(dialect, texts_of(live_exact_cases), samples()).mismatches.count > 0,
              "%s with %s", cases[i].name, cases[i].change);
    }
}
