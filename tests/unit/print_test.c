#include "base/limits.h"
#include "base/memory.h"
#include "regex/automata/language.h"
#include "regex/syntax/parse.h"
#include "regex/syntax/print.h"
#include "unit/dialects.h"
#include "unit/naive.h"
#include "unit/unit.h"

enum { PATTERNS_PER_READER = 400 };

static const rx_reader *first_reader(const char *dialect) {
    return test_dialect(dialect)->readers.items[0];
}

/* NULL data if the tree cannot be printed. */
static rx_text printed(const rx_reader *reader, const rx_node *root) {
    rx_buffer out = {0};
    rx_print_targets targets = rx_print_targets_of(test_arena, reader);
    bool possible = rx_print_pattern(&out, &targets, root);
    rx_text text = rx_buffer_finish(&out, test_arena);
    return possible ? text : (rx_text){0};
}

RX_TEST(a_tree_is_written_in_the_syntax_of_another_dialect) {
    static const struct {
        const char *from, *pattern, *to, *expected;
    } cases[] = {
        {"ecma", "^\\d{2,}(?<n>a|b)*?$", "python", "^[0-9]{2,}(?:a|b)*?\\Z"},
        {"python", "(?i)b{,2}\\n", "ecma", "[Bb]{0,2}\\n"},
        {"python", "a.\\x01b", "xgrammar", "a[^\\n]\\u0001b"},
        {"python", "[\\^_`]", "xgrammar", "[_`\\^]"},
        {"python", "[\\x01-\\x03a-c]", "xgrammar", "[a-c\\x01-\\x03]"},
        {"rust", "(?m)^[a-c&&[^b]]\\x{1F600}", "python", "(?m:^)[ac]\\U0001F600"},
        {"rust", "a**", "ecma", "(?:a*)*"},
        {"python", "(?=a)", "rust", NULL},
        {"python", "a++", "rust", NULL},
        {"python", "(a)\\1", "python", NULL},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_syntax syntax =
            rx_parse(test_arena, first_reader(cases[i].from), rx_text_of(cases[i].pattern));
        rx_text text = printed(first_reader(cases[i].to), syntax.root);
        CHECK(cases[i].expected ? text.data && rx_text_is(text, cases[i].expected) : !text.data,
              "%s gave %.*s", cases[i].pattern, RX_TEXT_ARGS(text));
    }
}

static bool mean_the_same(const rx_reader *reader, const rx_node *a, const rx_node *b) {
    rx_pool pool;
    rx_pool_init(&pool);
    rx_pattern_reading reading = {.root = a, .semantics.search = false, .utf16 = reader->utf16};
    rx_language first = rx_language_of(&pool, &reading);
    reading.root = b;
    rx_language second = rx_language_of(&pool, &reading);
    const rx_term *terms[] = {first.values.exact, second.values.exact};
    bool same = !first.opaque == !second.opaque;
    for (size_t i = 0; i < 2 && !first.opaque; i++) {
        same &= rx_search(&pool, terms[i], terms[1 - i], RX_ALL_CHARACTERS, RX_MAX_PROOF_STEPS)
                    .outcome == RX_ABSENT;
    }
    rx_pool_free(&pool);
    return same;
}

static bool is_opaque(const rx_node *node) {
    return node->kind == RX_NODE_OPAQUE;
}

/* Returns whether the reader took the pattern. */
static bool check_round_trip(const char *dialect, const rx_reader *reader, const char *pattern) {
    const rx_node *root = rx_parse(test_arena, reader, rx_text_of(pattern)).root;
    if (!root || rx_node_find(root, is_opaque)) {
        return false;
    }
    rx_text text = printed(reader, root);
    const rx_node *again = text.data ? rx_parse(test_arena, reader, text).root : NULL;
    CHECK(again && mean_the_same(reader, root, again) &&
              rx_text_equal(printed(reader, again), text),
          "%s/%s: %s became %.*s", dialect, reader->name, pattern, RX_TEXT_ARGS(text));
    return true;
}

/* These faults give trees for which the reader has no spelling, or that it would change again. */
static bool distorts_trees(const rx_reader *reader) {
    return reader->translation || rx_has_fault(reader, RX_FAULT_BYTE_CLASSES) ||
           rx_has_fault(reader, RX_FAULT_PARTIAL_ROUNDS) ||
           rx_has_fault(reader, RX_FAULT_PADDED_AHEAD);
}

RX_TEST(every_reader_reads_back_what_is_printed_for_it) {
    static const char *const atoms[] = {
        "a",    "0",      "-",           ".",   "\\.", "\\d",     "\\W",       "\\s",
        "\\n",  "\\x01",  "\\xe9",       "é",   "😀",   "[a-f]",   "[^a\\]]",   "[+^_]",
        "[&~]", "[\\d-]", "^",           "$",   "\\b", "\\B",     "[^\\s\\S]", "()",
        "\\\\", "}",      "[[:upper:]]", "\\Z", "\\z", "(?m:^$)", "(?s:.)",    NULL};
    static const char *const operators[] = {"(?:@)*",  "(@)+?",  "(?:@){2}", "(@){1,3}",
                                            "(@){2,}", "(?:@)?", "(?:@)++",  "(?=@)",
                                            "(?<!@)",  "(?>@)",  "(?i:@)",   NULL};
    for (size_t d = 0; d < rx_registry_count(test_builtins()); d++) {
        const rx_dialect *dialect = rx_registry_at(test_builtins(), d);
        for (size_t r = 0; r < dialect->readers.count; r++) {
            if (distorts_trees(dialect->readers.items[r])) {
                continue;
            }
            uint32_t seed = 1;
            size_t taken = 0;
            for (size_t i = 0; i < PATTERNS_PER_READER; i++) {
                const char *pattern = naive_some_pattern(
                    test_arena, (naive_grammar){atoms, operators}, 1 + i % 6, &seed);
                taken += check_round_trip(dialect->info.id, dialect->readers.items[r], pattern);
            }
            CHECK(taken > PATTERNS_PER_READER / 4, "%s took only %zu", dialect->info.id, taken);
        }
    }
}
