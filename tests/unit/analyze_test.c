#include <string.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/memory.h"
#include "regex/analysis/analyze.h"
#include "regex/analysis/difference.h"
#include "regex/analysis/model.h"
#include "unit/dialects.h"
#include "unit/unit.h"

#define REGEX RX_CONTEXT_REGEX
#define SCHEMA RX_CONTEXT_SCHEMA
#define XGRAMMAR "xgrammar@0.2.8"
#define GUIDANCE "guidance@1.9.1"
#define OUTLINES "outlines@0.2.14"

/* `findings` lists "SEVERITY RULE «SPAN»", and `witnesses` "KIND «TEXT»", between commas. The
 * witnesses are the shortest of their level. */
typedef struct {
    const char *pattern;
    rx_context context;
    const char *source, *target, *verdict, *findings, *witnesses;
} analysis_case;

static const rx_analysis *analyze(const char *pattern, rx_context context, const char *source,
                                  const char *target) {
    rx_query query = {rx_text_of(pattern), context, test_dialect(source)};
    return rx_analyze(test_arena, &query, (const rx_dialect *[]){test_dialect(target)}, 1);
}

static const char *list_findings(const rx_analysis *result, const char *pattern) {
    rx_buffer out = {0};
    for (size_t i = 0; i < result->findings.count; i++) {
        const rx_finding *finding = &result->findings.items[i];
        rx_text place = rx_text_slice(rx_text_of(pattern), finding->span.start, finding->span.end);
        rx_buffer_format(&out, "%s%s %s «%.*s»", i ? ", " : "", rx_severity_name(finding->severity),
                         finding->rule->name, RX_TEXT_ARGS(place));
    }
    return rx_buffer_finish(&out, test_arena).data;
}

static const char *list_witnesses(const rx_witnesses *witnesses) {
    rx_buffer out = {0};
    for (size_t i = 0; i < witnesses->count; i++) {
        rx_buffer_format(&out, "%s%s «%.*s»", i ? ", " : "",
                         rx_witness_kind_name(witnesses->items[i].kind),
                         RX_TEXT_ARGS(witnesses->items[i].text));
    }
    return rx_buffer_finish(&out, test_arena).data;
}

/* A '*' in `expected` stands for one character, where several would serve as well. */
static bool fits(const char *actual, const char *expected) {
    rx_text text = rx_text_of(actual);
    size_t offset = 0;
    for (; *expected && offset < text.length; expected++) {
        if (*expected == '*') {
            rx_utf8_next(text, &offset);
        } else if (actual[offset++] != *expected) {
            return false;
        }
    }
    return !*expected && offset == text.length;
}

static void check_cases(const analysis_case *cases, size_t count) {
    for (const analysis_case *c = cases; c < cases + count; c++) {
        const rx_analysis *result = analyze(c->pattern, c->context, c->source, c->target);
        const char *verdict = rx_verdict_name(result->verdict);
        const char *findings = list_findings(result, c->pattern);
        const char *witnesses = list_witnesses(&result->witnesses);
        CHECK(strcmp(verdict, c->verdict) == 0 && strcmp(findings, c->findings) == 0 &&
                  fits(witnesses, c->witnesses),
              "%s on %s: %s; %s; %s", c->pattern, c->target, verdict, findings, witnesses);
        CHECK(result->findings.count
                  ? rx_text_starts_with(rx_text_of(findings), rx_severity_name(result->severity))
                  : result->severity == RX_SEVERITY_NONE,
              "the severity of %s", c->pattern);
    }
}

#define CHECK_CASES(...)                                                                           \
    static const analysis_case cases[] = {__VA_ARGS__};                                            \
    check_cases(cases, RX_COUNT(cases))

RX_TEST(equal_languages_have_no_finding) {
    CHECK_CASES({"on|once", REGEX, "python", XGRAMMAR, "same", "", ""},
                {"once|on", REGEX, "python", GUIDANCE, "same", "", ""},
                {"a+?b", REGEX, "python", OUTLINES, "same", "", ""},
                {"[0-9]{0,60000}", REGEX, "python", GUIDANCE, "same", "", ""},
                {"(?:.|\\n)x", REGEX, "python", XGRAMMAR, "same", "", ""},
                {"^ORD-\\d{6}$", SCHEMA, "ecma", XGRAMMAR, "same", "", ""},
                {"^(cat|dog)$", SCHEMA, "ecma", OUTLINES, "same", "", ""},
                {"cat|dog", SCHEMA, "ecma", GUIDANCE, "same", "", ""});
}

RX_TEST(what_does_not_compile_is_an_error) {
    CHECK_CASES(
        {"a(b", REGEX, "python", GUIDANCE, "invalid", "error invalid-pattern «(»", ""},
        {"\\p{L}", REGEX, "python", GUIDANCE, "invalid", "error invalid-pattern «\\p»", ""},
        {"(?=a)a", REGEX, "python", GUIDANCE, "rejected", "error lookaround «(?=a)»", ""},
        {"(a)\\1", REGEX, "python", XGRAMMAR, "rejected", "error backreference «\\1»", ""},
        {"\\p{L}", REGEX, "rust", XGRAMMAR, "rejected", "error unicode-property «\\p{L}»", ""},
        {"^abc$", REGEX, "python", OUTLINES, "rejected", "error anchor «^»", ""},
        {"^a$", RX_CONTEXT_PROPERTY_NAMES, "ecma", GUIDANCE, "rejected",
         "error unsupported-keyword «^a$»", ""});
}

RX_TEST(broken_json_is_an_error) {
    CHECK_CASES({"^a|bc$", SCHEMA, "ecma", OUTLINES, "broken-json",
                 "error ungrouped-alternation «|», warning whole-match «^a|bc$»",
                 "broken-json «\"a», lost «\"a\"»"},
                {"^a\"b$", SCHEMA, "ecma", OUTLINES, "broken-json",
                 "error unescaped-json «\"», warning json-escape «\"»",
                 "broken-json «\"a\"b\"», lost «\"a\\\"b\"»"},
                {"^(a|b\\n)$", SCHEMA, "ecma", OUTLINES, "broken-json",
                 "error unescaped-json «\\n», warning json-escape «\\n»",
                 "broken-json «\"b\n\"», lost «\"b\\n\"»"});
}

RX_TEST(emitting_nothing_or_dropping_the_constraint_is_an_error) {
    CHECK_CASES(
        {"a[^\\s\\S]", REGEX, "rust", GUIDANCE, "same", "error empty-language «a[^\\s\\S]»", ""},
        {"^a$", RX_CONTEXT_PROPERTY_NAMES, "ecma", OUTLINES, "wider",
         "error constraint-dropped «^a$»", "gained «\"\"»"},
        {"^a$", RX_CONTEXT_PATTERN_PROPERTIES, "ecma", OUTLINES, "narrower",
         "error constraint-dropped «^a$»", "lost «\"a\"»"});
}

RX_TEST(ordinary_text_lost_or_gained_is_a_warning) {
    CHECK_CASES(
        {"on|once", REGEX, "python", OUTLINES, "narrower", "warning leftmost-first «on|once»",
         "lost «once»"},
        {"a+?", REGEX, "python", OUTLINES, "narrower", "warning lazy-quantifier «+?»", "lost «aa»"},
        {"a.b", REGEX, "python", XGRAMMAR, "wider", "warning dot «.»", "gained «a\nb»"},
        {"\\x41B", REGEX, "python", XGRAMMAR, "different", "warning escape «\\x41B»",
         "gained «Л», lost «AB»"},
        {"x\\w", REGEX, "python", XGRAMMAR, "narrower", "warning word-class «\\w»", "lost «x*»"},
        {"^x\\d$", SCHEMA, "ecma", OUTLINES, "wider", "warning digit-class «\\d»",
         "gained «\"x*\"»"},
        {"^abc", SCHEMA, "ecma", XGRAMMAR, "narrower", "warning whole-match «^abc»",
         "lost «\"abc*\"»"},
        {"^[^\"]$", SCHEMA, "ecma", GUIDANCE, "wider", "warning quote-leak «[^\"]»",
         "gained «\"\\\"\"»"});
}

RX_TEST(older_guidance_has_faults_of_its_own) {
    CHECK_CASES({"^a\"[0-9]$", SCHEMA, "ecma", "guidance@1.3.0", "different",
                 "warning cut-after-escape «\"»", "gained «\"a\\\"\"», lost «\"a\\\"*\"»"},
                {"^a\"b$", SCHEMA, "ecma", "guidance@1.3.0", "same", "", ""},
                {"^a\"[0-9]$", SCHEMA, "ecma", "guidance@1.7.6", "same", "", ""},
                {"^^a", REGEX, "rust", "guidance@1.7.6", "rejected", "error anchor «^»", ""});
}

RX_TEST(a_difference_on_rare_characters_alone_is_a_note) {
    CHECK_CASES(
        /* Lost digits and spaces beyond ASCII. */
        {"x\\d", REGEX, "python", XGRAMMAR, "narrower", "note digit-class «\\d»", "lost «x*»"},
        {"x\\s", REGEX, "rust", XGRAMMAR, "narrower", "note space-class «\\s»", "lost «x*»"},
        /* Controls and line separators. */
        {"x\\s", REGEX, "python", GUIDANCE, "narrower", "note space-class «\\s»", "lost «x*»"},
        {"x.", REGEX, "ecma", GUIDANCE, "wider", "note dot «.»", "gained «x*»"},
        /* Digits that are newer than Python's Unicode. */
        {"x\\d", REGEX, "python", GUIDANCE, "wider", "note digit-class «\\d»", "gained «x*»"});
}

RX_TEST(the_witness_is_of_the_highest_level_not_the_shortest) {
    CHECK_CASES({"\\d|on|once", REGEX, "python", OUTLINES, "different",
                 "warning leftmost-first «\\d|on|once», note digit-class «\\d»",
                 "gained «*», lost «once»"},
                {"\\d|abc\\w", REGEX, "python", XGRAMMAR, "narrower",
                 "warning word-class «\\w», note digit-class «\\d»", "lost «abc*»"});
}

RX_TEST(each_cause_has_one_finding_and_a_harmless_construct_has_none) {
    CHECK_CASES(
        {"\\d-.-\\w", REGEX, "python", XGRAMMAR, "different",
         "warning dot «.», warning word-class «\\w», note digit-class «\\d»",
         "gained «*-\n-*», lost «*-*-*»"},
        {"\\w-\\w", REGEX, "python", XGRAMMAR, "narrower", "warning word-class «\\w»",
         "lost «*-*»"},
        {"(?:\\d|\\D).", REGEX, "python", XGRAMMAR, "wider", "warning dot «.»", "gained «*\n»"});
}

RX_TEST(a_fault_that_the_source_backend_shares_is_a_note) {
    CHECK_CASES({"^a\"b$", SCHEMA, XGRAMMAR, OUTLINES, "broken-json", "note unescaped-json «\"»",
                 "broken-json «\"a\"b\"»"},
                {"on|once", REGEX, OUTLINES, GUIDANCE, "wider", "warning leftmost-first «on|once»",
                 "gained «once»"});
}

RX_TEST(what_no_automaton_can_say_is_unknown) {
    CHECK_CASES({"(a)\\1", REGEX, "python", "ecma", "unknown", "warning unproved «\\1»", ""},
                {"(a)\\1", REGEX, "python", "python", "same", "", ""},
                {"\\p{age=6.0}", REGEX, "rust", GUIDANCE, "unknown",
                 "warning unproved «\\p{age=6.0}»", ""});
}

static void check_unknown(const rx_analysis *result, const char *cause) {
    if (CHECK(result->verdict == RX_VERDICT_UNKNOWN && result->findings.count == 1, "%s: %s", cause,
              rx_verdict_name(result->verdict))) {
        const rx_finding *finding = result->findings.items;
        CHECK(result->severity == RX_SEVERITY_WARNING &&
                  finding->rule == rx_rule_at(RX_RULE_UNPROVED) && strstr(finding->reason, cause),
              "%s", finding->reason);
    }
}

RX_TEST(a_pattern_past_a_limit_is_unknown) {
    char *pattern = RX_NEW_ARRAY(test_arena, char, RX_MAX_PATTERN_BYTES + 2);
    memset(pattern, '(', RX_MAX_PATTERN_DEPTH + 1);
    memset(pattern + RX_MAX_PATTERN_DEPTH + 1, ')', RX_MAX_PATTERN_DEPTH + 1);
    check_unknown(analyze(pattern, REGEX, "ecma", XGRAMMAR), "nested");
    memset(pattern, 'a', RX_MAX_PATTERN_BYTES);
    CU_ASSERT(analyze(pattern, REGEX, "python", "ecma")->verdict == RX_VERDICT_SAME);
    pattern[RX_MAX_PATTERN_BYTES] = 'a';
    check_unknown(analyze(pattern, REGEX, "python", "ecma"), "longer");
}

RX_TEST(a_proof_of_too_many_steps_is_unknown) {
    /* The two differ in the dot and in $, and each text leaves one of 2^30 sets of threads. */
    check_unknown(analyze("(?=.*a.{30}$)[ab]*", REGEX, "python", "ecma"), "too many steps");
}

RX_TEST(results_follow_the_order_of_the_targets) {
    const rx_dialect *targets[] = {test_dialect(OUTLINES), test_dialect(XGRAMMAR),
                                   test_dialect(GUIDANCE)};
    static const rx_verdict verdicts[] = {RX_VERDICT_REJECTED, RX_VERDICT_WIDER, RX_VERDICT_SAME};
    rx_query query = {rx_text_of("^a.$"), REGEX, test_dialect("python")};
    const rx_analysis *results = rx_analyze(test_arena, &query, targets, RX_COUNT(targets));
    for (size_t i = 0; i < RX_COUNT(targets); i++) {
        CHECK(results[i].target == targets[i] && results[i].verdict == verdicts[i], "%zu", i);
    }
}

/* An escape takes more than one of the 512 places, so some long value with a quote is lost. */
RX_TEST(a_long_witness_is_found_where_no_short_one_exists) {
    const rx_analysis *result = analyze("^[^:]{1,512}$", SCHEMA, "ecma", OUTLINES);
    CHECK(result->witnesses.count == RX_WITNESS_KIND_COUNT, "%zu kinds", result->witnesses.count);
}

RX_TEST(a_counter_in_a_look_ahead_does_not_defeat_a_search) {
    const rx_analysis *result = analyze("(?=.{1,32}$)[a-z](-*[a-z])*", SCHEMA, "ecma", XGRAMMAR);
    CHECK_TEXT(rx_text_of(rx_verdict_name(result->verdict)), "narrower");
}

/* The first branch takes every text that opens with a quote, so only « ""» is left for "". */
RX_TEST(white_space_before_the_quote_does_not_save_a_value) {
    const rx_analysis *result = analyze("^|.{2}$", SCHEMA, "ecma", OUTLINES);
    const rx_witness *last = &result->witnesses.items[result->witnesses.count - 1];
    CHECK(last->kind == RX_WITNESS_LOST, "the last witness is of kind %d", last->kind);
    CHECK_TEXT(last->text, "\"\"");
}

RX_TEST(a_difference_that_holds_whatever_a_backreference_matches_is_proved) {
    CHECK_CASES({"(a)\\1|b", RX_CONTEXT_PATTERN_PROPERTIES, "ecma", OUTLINES, "narrower",
                 "error constraint-dropped «(a)\\1|b»", "lost «\"b\"»"});
}

/* Node finds /\B/u in "a😀a", between the halves of the pair. */
RX_TEST(a_search_in_ecmascript_also_starts_inside_a_surrogate_pair) {
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model model = rx_model_of(&pool, test_dialect("ecma"), SCHEMA, rx_text_of("\\B"));
    CHECK(rx_holds(&pool, model.language.values.exact, rx_text_of("a😀a")) == RX_FOUND, "astral");
    CHECK(rx_holds(&pool, model.language.values.exact, rx_text_of("aéa")) == RX_ABSENT, "BMP");
    rx_pool_free(&pool);
}

RX_TEST(a_difference_beside_an_opaque_part_of_the_target_is_shown) {
    const rx_analysis *result = analyze("(a)\\1|\\d", REGEX, "ecma", "python");
    CHECK_TEXT(rx_text_of(rx_verdict_name(result->verdict)), "unknown");
    CHECK_TEXT(rx_text_of(list_witnesses(&result->witnesses)), "gained «٣»");
}

/* Rust's negation makes a range of the empty stretch between U+D7FF and U+E000. */
RX_TEST(a_gap_for_the_surrogates_lets_their_neighbours_through) {
    CHECK(analyze("[^ -\\uD7FF\\uE000-\\uFFFD]", REGEX, "python", GUIDANCE)->verdict ==
              RX_VERDICT_WIDER,
          "two ranges");
    CHECK(analyze("[^ -\\uFFFD]", REGEX, "python", GUIDANCE)->verdict == RX_VERDICT_SAME,
          "one range");
}

/* The real outlines takes over five seconds for each of the first three, and no time for the rest.
 */
RX_TEST(a_large_automaton_is_a_warning) {
    static const char *const patterns[] = {
        "a{100000}",     "[a-z]*a[a-z]{20}", "<p>(.|\\n){0,800}</p>",
        "[a-z]{1,1000}", "[a-z]*a[a-z]{10}", "[0-9a-f]{32}"};
    for (size_t i = 0; i < RX_COUNT(patterns); i++) {
        const char *found =
            list_findings(analyze(patterns[i], REGEX, "rust", OUTLINES), patterns[i]);
        CHECK((strstr(found, "warning slow-compile") != NULL) == (i < 3), "%s: %s", patterns[i],
              found);
    }
}

/* The budget is in proportion to the count, so a search over pairs of counts would not end. */
static rx_presence counted_difference(const char *pattern, rx_witness_kind kind) {
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model source = rx_model_of(&pool, test_dialect("ecma"), SCHEMA, rx_text_of(pattern));
    rx_model target = rx_model_of(&pool, test_dialect(OUTLINES), SCHEMA, rx_text_of(pattern));
    rx_presence outcome =
        rx_find_difference(&pool, &source.language, &target.language, kind, 2000000).outcome;
    rx_pool_free(&pool);
    return outcome;
}

RX_TEST(a_count_is_proved_in_json_text_in_linear_steps) {
    /* With its spaces escaped, any value is one word. */
    CHECK(counted_difference("^(?:\\S+\\s+){0,999}\\S+$", RX_WITNESS_LOST) == RX_ABSENT, "words");
    /* A value is never longer than its spelling, but one with a quote is shorter. */
    CHECK(counted_difference("^[\\s\\S]{1,2000}$", RX_WITNESS_GAINED) == RX_ABSENT, "gained");
    CHECK(counted_difference("^[\\s\\S]{1,2000}$", RX_WITNESS_LOST) == RX_FOUND, "lost");
}
