#include <string.h>

#include "base/memory.h"
#include "base/unicode/kinds.h"
#include "base/utf8.h"
#include "document/document.h"
#include "regex/analysis/compare.h"
#include "regex/analysis/model.h"
#include "regex/rewrite/fix.h"
#include "unit/dialects.h"
#include "unit/naive.h"
#include "unit/unit.h"
#include "verify/engines/engine.h"

#define REGEX RX_CONTEXT_REGEX
#define SCHEMA RX_CONTEXT_SCHEMA
#define SAFE "[^\"\\\\\\x00-\\x1F]"
#define LETTERS "À-ÖØ-öø-ɏΆΈ-ΊΌΎ-ΡΣ-ώЀ-ҁҊ-ӿḀ-ỿぁ-ゖァ-ヺー一-鿿가-힣"
#define UNSPACED "[^\\s\"\\\\\\x00-\\x1F\\uFEFF]"

enum { RANDOM_PATTERNS = 400, TEXT_LENGTH = 5 };

static rx_fix_request request_for(const char *pattern, rx_context context) {
    const rx_dialect **targets = RX_NEW_ARRAY(test_arena, const rx_dialect *, 3);
    targets[0] = test_dialect("xgrammar@0.2.9");
    targets[1] = test_dialect("guidance@1.9.1");
    targets[2] = test_dialect("outlines@0.2.14");
    const rx_dialect *source = test_dialect(rx_context_default_source(context));
    return (rx_fix_request){
        {rx_text_of(pattern), context, source}, targets, 3, .targets_mishandle_lengths = true};
}

static rx_fix fix_of(const char *pattern, rx_context context) {
    rx_fix_request request = request_for(pattern, context);
    return rx_find_fix(test_arena, &request);
}

static const rx_value *json(const char *text) {
    return rx_read_json(test_arena, rx_text_of(text)).roots.items[0];
}

static const rx_node *tree_of(const rx_fix_request *request, rx_pool *pool, rx_text pattern) {
    return rx_model_of(pool, request->query.source, request->query.context, pattern).reading.root;
}

/* The naive matcher shares nothing with the automata that made and proved the fix. */
static void check_on_short_texts(const rx_fix_request *request, const rx_fix *fix,
                                 const char *characters, rx_width lengths) {
    rx_pool pool;
    rx_pool_init(&pool);
    const rx_node *old = tree_of(request, &pool, request->query.pattern);
    const rx_node *new = tree_of(request, &pool, fix->pattern);
    bool search = request->query.context != REGEX;
    naive_texts texts = naive_all_texts(test_arena, characters, TEXT_LENGTH);
    size_t i = 0;
    for (; i < texts.count; i++) {
        rx_text text = texts.items[i];
        bool before = naive_matches(old, text, search) && text.length >= lengths.min &&
                      text.length <= lengths.max;
        bool after = naive_matches(new, text, search);
        bool may_lose = fix->kind == RX_FIX_NARROWS && !request->prefers_exact;
        if (before != after && (after || !may_lose)) {
            break;
        }
    }
    CHECK(i == texts.count, "%s became %s, which differs on '%.*s'", request->query.pattern.data,
          fix->pattern.data, RX_TEXT_ARGS(i < texts.count ? texts.items[i] : fix->pattern));
    rx_pool_free(&pool);
}

RX_TEST(the_edit_is_small_and_in_the_spelling_of_the_author) {
    static const struct {
        rx_context context;
        const char *pattern, *fixed, *given_up;
    } cases[] = {
        {REGEX, "on|once|x", "once|on|x", NULL},
        {REGEX, "a+?", "a+", NULL},
        {REGEX, "^abc$", "abc", NULL},
        {REGEX, "\\Aa\\.b\\Z", "a\\.b", NULL},
        {REGEX, "[0-9]+(\\.[0-9]+)?", "[0-9]+(\\.[0-9]+)?$", NULL},
        {REGEX, "(?i)no|(?P<x>b)", "[Nn][Oo]|([Bb])", NULL},
        {REGEX, "(?i)k", "[Kk\\u212A]", NULL},
        {REGEX, "(?x) a b # c", "ab", NULL},
        {REGEX, "a{,2}.", "a{0,2}[^\\n]", NULL},
        {REGEX, "\\x41B", "AB", NULL},
        {REGEX, "\\bcat\\b", "cat", NULL},
        {REGEX, "(?>a|ab)c", "ac", NULL},
        {REGEX, "[\\wé-]", "[A-Za-z0-9_" LETTERS "é-]", "½"},
        {REGEX, "[^\\W\\d_]", "[A-Za-z" LETTERS "]", "½"},
        {SCHEMA, "^[\\wamp]$", "^[A-Za-z0-9_amp]$", NULL},
        {SCHEMA, "^ORD-\\d{6}$", "^ORD-[0-9]{6}$", NULL},
        {SCHEMA, "^[a-z\\d\\.-]+$", "^[a-z0-9\\.-]+$", NULL},
        {SCHEMA, "^a$|^b$", "^(?:a|b)$", NULL},
        {SCHEMA, "^$|^(ab)$", "^(ab)?$", NULL},
        {SCHEMA, "^a(b*c)?(de)?$", "^a(b*c){0,1}(de)?$", NULL},
        {SCHEMA, "^(?!-)[a-z-]{1,63}(?<!-)$", "^[a-z](?:[a-z-]{0,61}[a-z])?$", NULL},
        {SCHEMA, "^(?=.{3,20}$)[a-z][0-9]*$", "^[a-z][0-9]{2,19}$", NULL},
        {SCHEMA, "^.+$", "^[^\"\\\\\\x00-\\x1F\\u2028\\u2029]+$", "\"\\\"\""},
        {SCHEMA, "^[^/]$", "^[^/\"\\\\\\x00-\\x1F]$", "\"\\\"\""},
        {SCHEMA, "^https?://", "^https?://" SAFE "*$", "\"http://\\\"\""},
        {SCHEMA, "a$|^b", "^(?:" SAFE "*a|b" SAFE "*)$", "\"b\\\"\""},
        {SCHEMA, "^\\p{L}+$", "^[A-Za-z" LETTERS "]+$", "\"ª\""},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_fix fix = fix_of(cases[i].pattern, cases[i].context);
        if (CHECK(fix.kind == (cases[i].given_up ? RX_FIX_NARROWS : RX_FIX_PRESERVES), "%s",
                  cases[i].pattern)) {
            CHECK_TEXT(fix.pattern, cases[i].fixed);
            CHECK(!cases[i].given_up || rx_text_is(fix.given_up.text, cases[i].given_up),
                  "%s gives up %s", cases[i].pattern, fix.given_up.text.data);
        }
    }
}

RX_TEST(look_aheads_come_out_exact_and_short) {
    static const struct {
        const char *pattern, *characters;
    } cases[] = {
        {"^(?!-)(?!.*--)[a-z0-9-]+$", "a-0_"},
        {"^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d*$", "01.-"},
        {"^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d{0,2}0*$", "01.-"},
        {"^(?!^[-+.]*$)[+-]?0*(?:\\d{0,2}|(?=[\\d.]{1,4}0*$)\\d{0,2}\\.\\d{0,1}0*)$", "01.-"},
        {"^(?!\\.)(?!.*\\.\\.)([a-z_'+\\-\\.]*)[a-z_+-]@([a-z][a-z\\-]*\\.)+[a-z]{1,}$", "a.@'"},
        {"^((?!-)[a-z-]{1,63}(?<!-)\\.)+$", "a-."},
        {"^(?!.*\\.ab$)[a-z.]+$", "ab.c"},
        {"^(?=.*[a-z])(?=.*\\d)[a-z\\d]+$", "a1-"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_fix_request request = request_for(cases[i].pattern, SCHEMA);
        rx_fix fix = rx_find_fix(test_arena, &request);
        if (CHECK(fix.kind == RX_FIX_PRESERVES, "%s", cases[i].pattern)) {
            CHECK(fix.pattern.length < 2 * strlen(cases[i].pattern) + 20 &&
                      !strstr(fix.pattern.data, "(?!") && !strstr(fix.pattern.data, "(?="),
                  "%s", fix.pattern.data);
            check_on_short_texts(&request, &fix, cases[i].characters, (rx_width){0, RX_UNBOUNDED});
        }
    }
}

RX_TEST(a_rebuilt_loop_has_one_way_round) {
    /* With (?:[b1-]|b1)* in it, a backtracking matcher would never get through this text. */
    rx_fix_request request =
        request_for("^(?=.*a)b+(?:(?=[a-]$)b?1+|[ab1-]*[ab1-]+)[ab1-]*$", SCHEMA);
    rx_fix fix = rx_find_fix(test_arena, &request);
    const char *error = NULL;
    rx_regex *regex = rx_regex_compile(test_arena, RX_ENGINE_ONIGURUMA, fix.pattern, &error);
    rx_text text = rx_text_of("b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1a!");
    CHECK(rx_regex_match(regex, text, RX_MATCH_SEARCH) == RX_OUTCOME_NO_MATCH, "%s",
          fix.pattern.data);
    rx_regex_free(regex);
}

RX_TEST(a_script_keeps_its_main_ranges) {
    rx_fix_request request = request_for("^\\p{Script=Han}+$", SCHEMA);
    RX_PUSH(test_arena, request.examples, (rx_example){json("\"中文\""), true, false});
    rx_fix fix = rx_find_fix(test_arena, &request);
    CHECK(fix.kind == RX_FIX_NARROWS && fix.pattern.length < 200, "Han");
}

RX_TEST(lengths_are_folded_in) {
    static const struct {
        const char *pattern;
        rx_width lengths;
        const char *fixed; /* NULL if any exact one will do */
    } cases[] = {
        {"^[ab]+$", {2, 4}, "^[ab]{2,4}$"},
        {"^a[ab]*b$", {0, 1024}, "^a[ab]{0,1022}b$"},
        {"^(ab)*$", {1, 5}, "^(ab){1,2}$"},
        {"^[ab]{3}$", {1, 3}, "^[ab]{3}$"},
        {"^a([ab]*b)?$", {0, 63}, "^a([ab]{0,61}b)?$"},
        {"^-?a+$", {2, 3}, NULL},
        {"^a+-b+$", {4, RX_UNBOUNDED}, NULL},
        {"^(a|b-)*$", {2, 4}, NULL},
        {"^(?!-)[a-]*$", {1, 4}, NULL},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_width lengths = cases[i].lengths;
        rx_fix_request request = request_for(cases[i].pattern, SCHEMA);
        request.schema =
            json(rx_format(test_arena, "{\"minLength\": %u.0, \"%s\": %u}", lengths.min,
                           lengths.max == RX_UNBOUNDED ? "other" : "maxLength", lengths.max));
        rx_fix fix = rx_find_fix(test_arena, &request);
        if (CHECK(fix.kind == RX_FIX_PRESERVES && fix.folds_lengths, "%s", cases[i].pattern)) {
            CHECK(!cases[i].fixed || rx_text_is(fix.pattern, cases[i].fixed), "%s",
                  fix.pattern.data);
            check_on_short_texts(&request, &fix, "ab-", lengths);
        }
    }
}

RX_TEST(lengths_stay_where_they_are_enforced_or_cannot_be_folded) {
    rx_fix_request request = request_for("^\\d+(-\\d+)*$", SCHEMA);
    request.schema = json("{\"maxLength\": 64}");
    rx_fix fix = rx_find_fix(test_arena, &request);
    CHECK(!fix.folds_lengths, "too large to fold");
    CHECK_TEXT(fix.pattern, "^[0-9]+(-[0-9]+)*$");

    request.query.pattern = fix.pattern;
    fix = rx_find_fix(test_arena, &request);
    CHECK(fix.kind == RX_FIX_NONE && strstr(fix.obstacle, "application validation"), "again");

    request.query.pattern = rx_text_of("^(?!b)[ab]+$");
    request.targets++;
    request.target_count = 1;
    request.targets_mishandle_lengths = false;
    fix = rx_find_fix(test_arena, &request);
    CHECK(fix.kind == RX_FIX_PRESERVES && !fix.folds_lengths, "the targets keep both");
}

RX_TEST(a_reader_gets_the_short_pattern_that_was_meant) {
    static const struct {
        const char *pattern, *fixed;
    } cases[] = {
        {"small|large", "^(?:small|large)$"},
        {"^small|large$", "^(?:small|large)$"},
        {"image/(png|gif)", "^image/(png|gif)$"},
        {"\\d{4}", "^[0-9]{4}$"},
        {"https?://.+", "^https?://[^\"\\\\\\x00-\\x1F\\u2028\\u2029]+$"},
        {"^\\S+\\s\\S$", "^" UNSPACED "+ " UNSPACED "$"},
        {"^www.example.(com|org)$", "^www\\.example\\.(com|org)$"},
        {"^[0-9].[0-9]$", "^[0-9][^\"\\\\\\x00-\\x1F\\u2028\\u2029][0-9]$"},
        {"^[0-9]+", "^[0-9]+" SAFE "*$"},
        {"on_[create|delete]", "^" SAFE "*on_[create|delete]" SAFE "*$"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_fix fix = fix_of(cases[i].pattern, SCHEMA);
        CHECK(fix.kind == RX_FIX_NARROWS && !fix.only_anchors, "%s", cases[i].pattern);
        CHECK_TEXT(fix.pattern, cases[i].fixed);
    }
    CHECK(fix_of("\\b(cat|dog)\\b", SCHEMA).pads, "a word within a text");
}

RX_TEST(open_ends_stay_for_a_program_or_for_a_value_in_the_schema) {
    rx_fix_request request = request_for("a[ab]{1,47}", SCHEMA);
    request.prefers_exact = true;
    CHECK_TEXT(rx_find_fix(test_arena, &request).pattern, "^" SAFE "*a[ab]+" SAFE "*$");
    request = request_for("small|large", SCHEMA);
    RX_PUSH(test_arena, request.shown, (rx_example){json("\"very large\""), true, false});
    CHECK_TEXT(rx_find_fix(test_arena, &request).pattern, "^" SAFE "*(?:small|large)" SAFE "*$");
}

RX_TEST(a_long_exact_fix_gives_way_to_a_short_one_only_for_a_reader) {
    rx_fix_request request = request_for("^(?=[^\\t-\\r]+$)a\\sb\\sc$", SCHEMA);
    CHECK_TEXT(rx_find_fix(test_arena, &request).pattern, "^a b c$");
    request.prefers_exact = true;
    CHECK(rx_find_fix(test_arena, &request).kind == RX_FIX_PRESERVES, "every space is kept");
}

RX_TEST(a_class_that_cannot_be_negated_has_visible_ends) {
    static const char *const patterns[] = {"^.+$", "^\\S+$", "^\\S+$"};
    for (size_t i = 0; i < RX_COUNT(patterns); i++) {
        const rx_dialect *target = test_dialect(i < 2 ? "llama.cpp@b12651" : "xgrammar@0.2.8");
        rx_fix_request request = request_for(patterns[i], SCHEMA);
        request.targets = &target;
        request.target_count = 1;
        RX_PUSH(test_arena, request.examples, (rx_example){json("\"é’€語😀\""), true, false});
        rx_fix fix = rx_find_fix(test_arena, &request);
        CHECK(fix.kind == RX_FIX_NARROWS, "%s", patterns[i]);
        size_t characters = 0;
        for (size_t at = 0; at < fix.pattern.length; characters++) {
            CHECK(rx_is_visible(rx_utf8_next(fix.pattern, &at)), "%s", fix.pattern.data);
        }
        CHECK(characters < 50, "%s", fix.pattern.data);
    }
}

RX_TEST(anchors_that_were_asked_for_are_told_from_other_losses) {
    rx_fix_request request = request_for("small|large", SCHEMA);
    request.anchors = true;
    rx_fix fix = rx_find_fix(test_arena, &request);
    CHECK_TEXT(fix.pattern, "^(?:small|large)$");
    CHECK(fix.kind == RX_FIX_NARROWS && fix.only_anchors && !fix.pads, "on request");
    request.query.pattern = rx_text_of("a.");
    CHECK(!rx_find_fix(test_arena, &request).only_anchors, "the dot loses quotes as well");
}

RX_TEST(a_look_around_that_the_source_refuses_is_read_by_a_stand_in) {
    rx_fix_request request = request_for("^(?!0)\\d[0-9]$", SCHEMA);
    request.stand_in = request.query.source;
    request.query.source = test_dialect("rust");
    CHECK_TEXT(rx_find_fix(test_arena, &request).pattern, "^[1-9][0-9]$");
    request.query.pattern = rx_text_of("^a{$");
    CHECK(rx_find_fix(test_arena, &request).kind == RX_FIX_NONE, "other faults stay invalid");
}

RX_TEST(an_obstacle_is_named) {
    static const struct {
        const char *pattern, *accepted;
        rx_context context;
        bool must_be_exact;
        const char *words;
    } cases[] = {
        {"(a)\\1", NULL, REGEX, false, "reference to a group"},
        {"^(?=.*[a-z])(?=.*[A-Z])(?=.*\\d).{8,64}$", NULL, SCHEMA, false, "over 1000 characters"},
        {"^a\\\\b$", NULL, SCHEMA, false, "every match holds"},
        {"^\\d{1,65536}$", NULL, SCHEMA, false, "would take seconds"},
        {"a^b", NULL, SCHEMA, false, "no text matches"},
        {"^a", NULL, RX_CONTEXT_PATTERN_PROPERTIES, true, "outlines 0.2.14 enforces no pattern"},
        {"^.$", NULL, SCHEMA, true, "widen the schema"},
        {"(?P<n>\\d)", NULL, REGEX, true, "widen the schema"},
        {"\\w+", "\"1ª\"", REGEX, false, "'1ª'"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_fix_request request = request_for(cases[i].pattern, cases[i].context);
        request.must_be_exact = cases[i].must_be_exact;
        if (cases[i].accepted) {
            RX_PUSH(test_arena, request.examples,
                    (rx_example){json(cases[i].accepted), true, false});
        }
        rx_fix fix = rx_find_fix(test_arena, &request);
        CHECK(fix.kind == RX_FIX_NONE && fix.obstacle && strstr(fix.obstacle, cases[i].words),
              "%s: %s", cases[i].pattern, fix.obstacle ? fix.obstacle : "none");
    }
}

RX_TEST(a_fix_keeps_every_plain_text_adds_none_and_is_final) {
    static const char *const atoms[] = {"a", "b", "-", "[ab]", ".", "[^a]", "^", "$", "\\b", NULL};
    static const char *const operators[] = {"(@)*",  "(@)+?", "(?:@)?", "(@){2,}", "(@){1,2}",
                                            "(?=@)", "(?!@)", "(?<!@)", NULL};
    for (rx_context context = REGEX; context <= SCHEMA; context++) {
        uint32_t seed = 1;
        size_t fixed = 0;
        for (size_t i = 0; i < RANDOM_PATTERNS; i++) {
            rx_fix_request request = request_for(
                naive_some_pattern(test_arena, (naive_grammar){atoms, operators}, 2 + i % 8, &seed),
                context);
            request.prefers_exact = true;
            rx_fix fix = rx_find_fix(test_arena, &request);
            if (fix.kind != RX_FIX_NONE) {
                fixed++;
                check_on_short_texts(&request, &fix, "ab-", (rx_width){0, RX_UNBOUNDED});
                rx_fix again = fix_of(fix.pattern.data, context);
                CHECK(again.kind == RX_FIX_NONE && !again.obstacle, "%s", fix.pattern.data);
                request.prefers_exact = false;
                rx_fix brief = rx_find_fix(test_arena, &request);
                if (CHECK(brief.kind != RX_FIX_NONE, "%s", request.query.pattern.data)) {
                    check_on_short_texts(&request, &brief, "ab-", (rx_width){0, RX_UNBOUNDED});
                }
            }
        }
        CHECK(fixed > RANDOM_PATTERNS / 3, "only %zu were fixed", fixed);
    }
}

RX_TEST(a_comparison_names_the_effect_of_an_edit) {
    static const struct {
        const char *old, *new, *effect, *first_witness;
    } cases[] = {
        {"a|ab", "ab?", "preserves", NULL},
        {"a*", "a+", "narrows", ""},
        {"a", "a|b", "widens", "b"},
        {"a", "b", "changes", "b"},
        {"\\d", "[0-9]", "preserves", "٣"},
        {"[0-9]", "\\d", "widens", "٣"},
        {"(a+)\\1", "(a+)\\1", "preserves", NULL},
        {"(a+)\\1", "(a+)\\1{1}", "unknown", NULL},
        {"a", "(", "invalid", NULL},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_query old = request_for(cases[i].old, REGEX).query;
        rx_comparison result = rx_compare_patterns(test_arena, &old, rx_text_of(cases[i].new));
        CHECK_TEXT(rx_text_of(rx_edit_effect_name(result.effect)), cases[i].effect);
        CHECK(cases[i].first_witness
                  ? result.witnesses.count > 0 &&
                        rx_text_is(result.witnesses.items[0].text, cases[i].first_witness)
                  : result.witnesses.count == 0,
              "%s to %s", cases[i].old, cases[i].new);
    }
}
