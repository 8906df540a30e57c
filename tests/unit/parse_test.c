#include <string.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/memory.h"
#include "regex/syntax/parse.h"
#include "unit/dialects.h"
#include "unit/unit.h"

/* Sets of more ranges than this are dumped as "[…]". */
enum { MAX_RANGES_SHOWN = 6 };

/* By the first reader that the dialect tries on a regex. */
static rx_syntax parse(const char *dialect, const char *pattern) {
    const rx_handlings *handlings = rx_dialect_handlings(test_dialect(dialect), RX_CONTEXT_REGEX);
    return rx_parse(test_arena, handlings->items[0].reader, rx_text_of(pattern));
}

static void dump_character(rx_buffer *out, uint32_t character) {
    rx_buffer_format(out, character > ' ' && character <= '~' ? "%c" : "<%X>", character);
}

/* Surrogates are in no text, so they are left out. */
static void dump_set(rx_buffer *out, rx_set set) {
    bool negated = rx_set_contains(set, RX_LAST_CODE_POINT);
    set = negated ? rx_set_complement(test_arena, set) : set;
    set = rx_set_difference(test_arena, set, rx_set_surrogates);
    if (!negated && rx_set_is_single(set)) {
        dump_character(out, set.bounds[0]);
        return;
    }
    bool shown = set.count / 2 <= MAX_RANGES_SHOWN;
    rx_buffer_format(out, "[%s%s", negated ? "^" : "", shown ? "" : "…");
    for (size_t i = 0; shown && i < set.count; i += 2) {
        dump_character(out, set.bounds[i]);
        if (set.bounds[i + 1] - 1 > set.bounds[i]) {
            rx_buffer_add_byte(out, '-');
            dump_character(out, set.bounds[i + 1] - 1);
        }
    }
    rx_buffer_add_byte(out, ']');
}

static const char *label(const rx_node *node) {
    static const char *const groups[] = {"group", "capture", "atomic", "ahead", "behind"};
    static const char *const greeds[] = {"", "?", "+"};
    static const char *const kinds[RX_NODE_OPAQUE + 1] = {[RX_NODE_EMPTY] = "empty",
                                                          [RX_NODE_SEQUENCE] = "seq",
                                                          [RX_NODE_CHOICE] = "or",
                                                          [RX_NODE_OPAQUE] = "opaque"};
    static const char *const assertions[RX_ASSERT_IGNORED + 1] = {
        [RX_ASSERT_START] = "start",
        [RX_ASSERT_END] = "end",
        [RX_ASSERT_END_OR_FINAL_NEWLINE] = "end-or-newline",
        [RX_ASSERT_LINE_START] = "line-start",
        [RX_ASSERT_LINE_END] = "line-end",
        [RX_ASSERT_BOUNDARY] = "boundary",
        [RX_ASSERT_WORD_START] = "word-start"};
    switch (node->kind) {
    case RX_NODE_ASSERTION:
        return assertions[node->assertion] ? assertions[node->assertion] : "assertion";
    case RX_NODE_GROUP:
        return rx_format(test_arena, "%s%s", node->negated ? "not-" : "", groups[node->group]);
    case RX_NODE_REPEAT:
        return rx_format(test_arena, "{%u,%s}%s", node->min,
                         node->max == RX_UNBOUNDED ? "" : rx_format(test_arena, "%u", node->max),
                         greeds[node->greed]);
    default:
        return kinds[node->kind];
    }
}

static void dump(rx_buffer *out, const rx_node *node) {
    if (node->kind == RX_NODE_SET) {
        dump_set(out, node->set);
        return;
    }
    rx_buffer_add_string(out, label(node));
    for (size_t i = 0; i < node->children.count; i++) {
        rx_buffer_add_byte(out, i == 0 ? '(' : ' ');
        dump(out, node->children.items[i]);
    }
    rx_buffer_add_string(out, node->children.count ? ")" : "");
}

static const struct {
    const char *dialect, *pattern, *tree;
} trees[] = {
    {"python", "", "seq"},
    {"python", "ab|c|", "or(seq(a b) c seq)"},
    {"python", "ab*", "seq(a {0,}(b))"},
    {"python", "a+?b?+c{2}d{2,}e{2,3}?", "seq({1,}?(a) {0,1}+(b) {2,2}(c) {2,}(d) {2,3}?(e))"},
    {"python", "(a)(?:b)(?P<n>c)(?>d)", "seq(capture(a) group(b) capture(c) atomic(d))"},
    {"python", "(?=a)(?!b)(?<=c)(?<!d)", "seq(ahead(a) not-ahead(b) behind(c) not-behind(d))"},
    {"python", "a(?#note)b", "seq(a b)"},
    {"python", "(?x:a b # c\n)", "group(seq(a b))"},
    {"python", "(a)\\1", "seq(capture(a) opaque)"},
    {"python", "\\N{DIGIT ONE}", "opaque"},
    {"python", "é😀", "seq(<E9> <1F600>)"},

    {"python", "^\\b$\\Z", "seq(start boundary end-or-newline end)"},
    {"python", "(?m:^$)", "group(seq(line-start line-end))"},
    {"ecma", "^$", "seq(start end)"},
    {"rust", "\\A\\<\\z", "seq(start word-start end)"},
    {"xgrammar@0.2.8", "^a^b$", "seq(a b)"},
    {"xgrammar@0.2.8", "\\Aa\\Z", "seq(A a Z)"},

    {"python", ".", "[^<A>]"},
    {"python", "(?s:.)", "group([^])"},
    {"ecma", ".", "[^<A><D><2028>-<2029>]"},
    {"xgrammar@0.2.8", ".", "[^]"},
    {"ecma", "\\d\\W", "seq([0-9] [^0-9A-Z_a-z])"},
    {"python", "\\d", "[…]"},
    {"python", "(?a:\\d)", "group([0-9])"},
    {"xgrammar@0.2.8", "\\s", "[<9>-<D><20><A0>]"},
    {"python", "(?i:k)", "group([Kk<212A>])"},
    {"python", "(?ai:k)", "group([Kk])"},

    {"python", "\\x41B", "seq(A B)"},
    {"xgrammar@0.2.8", "\\x41B", "<41B>"},
    {"python", "\\101\\0", "seq(A <0>)"},
    {"ecma", "\\cJ\\u{1F600}\\ud83d\\ude00", "seq(<A> <1F600> <1F600>)"},
    {"rust", "\\x{41}\\U00000042", "seq(A B)"},
    {"ecma", "\\p{ASCII_Hex_Digit}", "[0-9A-Fa-f]"},
    {"rust", "\\p{gc!=Zl}\\P{gc!=Zl}", "seq([^<2028>] <2028>)"},
    {"guidance", "\\p{gc!=Zl}", "<2028>"},

    {"python", "[^a-cx]", "[^a-cx]"},
    {"python", "[]a][a-]", "seq([]a] [-a])"},
    {"python", "[\\b]", "<8>"},
    {"ecma", "[][^]", "seq([] [^])"},
    {"python", "[[:alpha:]]", "seq([:[ahlp] ])"},
    {"rust", "[[:alpha:]]", "[A-Za-z]"},
    {"rust", "[a-e&&[^b]]", "[ac-e]"},
    {"rust", "[a-e--b-d][a-c~~b-d]", "seq([ae] [ad])"},

    {"python", "a{,2}", "{0,2}(a)"},
    {"python", "a{x}", "seq(a { x })"},
    {"python", "a{ 2}", "seq(a { <20> 2 })"},
    {"rust", "a{ 2 }", "{2,2}(a)"},
    {"python", "a++", "{1,}+(a)"},
    {"rust", "a++", "{1,}({1,}(a))"},
    {"rust", "(?U:a*b*?)", "group(seq({0,}?(a) {0,}(b)))"},
};

RX_TEST(each_dialect_reads_its_own_tree) {
    for (size_t i = 0; i < RX_COUNT(trees); i++) {
        rx_syntax syntax = parse(trees[i].dialect, trees[i].pattern);
        rx_buffer out = {0};
        if (syntax.root) {
            dump(&out, syntax.root);
        }
        rx_text tree = rx_buffer_finish(&out, test_arena);
        CHECK(rx_text_is(tree, trees[i].tree), "%s %s: %s", trees[i].dialect, trees[i].pattern,
              syntax.root ? tree.data : syntax.error.reason);
    }
}

/* The pattern with « and » around the span. */
static const char *marked(const char *pattern, rx_span span) {
    return rx_format(test_arena, "%.*s«%.*s»%s", (int)span.start, pattern,
                     (int)(span.end - span.start), pattern + span.start, pattern + span.end);
}

RX_TEST(spans_count_the_bytes_that_the_user_wrote) {
    static const char pattern[] = "é\t(?:a|b){2,3}?";
    /* guidance parses the tab as the two characters of its escape. */
    const rx_node *root = parse("guidance", pattern).root;
    CU_ASSERT_FATAL(root && root->children.count == 3);
    const rx_node *repeat = root->children.items[2];
    const rx_node *group = repeat->children.items[0];
    const struct {
        rx_span span;
        const char *expected;
    } cases[] = {
        {root->children.items[1]->span, "é«\t»(?:a|b){2,3}?"},
        {repeat->span, "é\t«(?:a|b){2,3}?»"},
        {repeat->mark, "é\t(?:a|b)«{2,3}?»"},
        {group->mark, "é\t«(?:»a|b){2,3}?"},
        {group->children.items[0]->mark, "é\t(?:a«|»b){2,3}?"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(rx_text_of(marked(pattern, cases[i].span)), cases[i].expected);
    }
}

static const struct {
    const char *dialect, *pattern, *place;
    rx_construct construct;
    const char *cause;
} errors[] = {
    {"python", "a(b", "a«(»b", RX_CONSTRUCT_GROUP, "never closed"},
    {"python", "é)b", "é«)»b", RX_CONSTRUCT_GROUP, "closes no group"},
    {"python", "a[bc", "a«[»bc", RX_CONSTRUCT_CLASS, "never closed"},
    {"python", "[az-b]", "[a«z-b»]", RX_CONSTRUCT_CLASS, "backwards"},
    {"python", "[\\d-z]", "[«\\d-z»]", RX_CONSTRUCT_CLASS, "range"},
    {"python", "a|*b", "a|«*»b", RX_CONSTRUCT_QUANTIFIER, "repeat"},
    {"python", "a{3,2}b", "a«{3,2}»b", RX_CONSTRUCT_QUANTIFIER, ""},
    {"python", "a**", "a*«*»", RX_CONSTRUCT_QUANTIFIER, ""},
    {"python", "a{4294967296}", "a«{4294967296}»", RX_CONSTRUCT_QUANTIFIER, ""},
    {"python", "a\\", "a«\\»", RX_CONSTRUCT_ESCAPE, "ends in a backslash"},
    {"python", "a\\qb", "a«\\q»b", RX_CONSTRUCT_ESCAPE, "escape"},
    {"python", "(a)\\2", "(a)«\\2»", RX_CONSTRUCT_ESCAPE, "no group"},
    {"python", "a(?P=n)", "a«(?P=n)»", RX_CONSTRUCT_BACKREFERENCE, "no group"},
    {"python", "(?<=a+)b", "«(?<=a+)»b", RX_CONSTRUCT_LOOKAROUND, "fixed length"},
    {"python", "a(?i)b", "a«(?i)»b", RX_CONSTRUCT_FLAGS, "start"},
    {"python", "(?P<1>a)", "«(?P<1>»a)", RX_CONSTRUCT_NAMED_GROUP, "name"},
    {"python", "(?P<n>a)(?P<n>b)", "(?P<n>a)«(?P<n>»b)", RX_CONSTRUCT_NAMED_GROUP, "earlier"},
    {"ecma", "a]", "a«]»", RX_CONSTRUCT_CLASS, "closes no class"},
    {"ecma", "a}", "a«}»", RX_CONSTRUCT_BRACE, "closes no quantifier"},
    {"ecma", "a\\p{Nope}b", "a«\\p{Nope}»b", RX_CONSTRUCT_PROPERTY, "no such"},
    {"ecma", "\\p{gc!=Nd}", "«\\p{gc!=Nd}»", RX_CONSTRUCT_PROPERTY, "no such"},
    {"rust", "a{,2}", "a«{»,2}", RX_CONSTRUCT_BRACE, "no valid quantifier"},
    {"rust", "a\\ud800", "a«\\ud800»", RX_CONSTRUCT_ESCAPE, "scalar value"},
    {"guidance", "\n\n)", "\n\n«)»", RX_CONSTRUCT_GROUP, "closes no group"},
};

RX_TEST(an_error_has_a_place_and_a_cause) {
    for (size_t i = 0; i < RX_COUNT(errors); i++) {
        rx_syntax syntax = parse(errors[i].dialect, errors[i].pattern);
        rx_syntax_error error = syntax.error;
        if (CHECK(!syntax.root && error.effect == RX_ERROR_REFUSES, "%s", errors[i].pattern)) {
            CHECK_TEXT(rx_text_of(marked(errors[i].pattern, error.span)), errors[i].place);
            CHECK(error.construct == errors[i].construct && strstr(error.reason, errors[i].cause),
                  "%s: construct %d, %s", errors[i].pattern, error.construct, error.reason);
        }
    }
}

static const char *nested(size_t depth) {
    char *pattern = RX_NEW_ARRAY(test_arena, char, 2 * depth + 1);
    memset(pattern, '(', depth);
    memset(pattern + depth, ')', depth);
    return pattern;
}

RX_TEST(our_limit_on_depth_is_told_from_the_dialects) {
    CU_ASSERT(parse("ecma", nested(RX_MAX_PATTERN_DEPTH - 1)).root != NULL);
    rx_syntax ours = parse("ecma", nested(RX_MAX_PATTERN_BYTES / 2));
    CU_ASSERT(!ours.root && ours.error.effect == RX_ERROR_UNKNOWN);
    CU_ASSERT(parse("rust", nested(250)).root != NULL);
    rx_syntax theirs = parse("rust", nested(251));
    CU_ASSERT(!theirs.root && theirs.error.effect == RX_ERROR_REFUSES);
}
