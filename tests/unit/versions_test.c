/* Older backends, and moves from one backend to another. Each text was put to the real package. */
#include <string.h>

#include "base/memory.h"
#include "regex/analysis/analyze.h"
#include "regex/analysis/model.h"
#include "unit/dialects.h"
#include "unit/unit.h"

#define REGEX RX_CONTEXT_REGEX
#define SCHEMA RX_CONTEXT_SCHEMA
#define LMFE "lmfe@0.11.3"

/* With neither value, the pattern is refused. */
typedef struct {
    const char *dialect;
    rx_context context;
    const char *pattern, *allowed, *refused;
} reading_case;

static const reading_case readings[] = {
    {"xgrammar@0.1.25", REGEX, ".{2}", "é", "éé"},
    {"xgrammar@0.1.25", REGEX, "[α-ω]*", "½", "α"},
    {"xgrammar@0.1.25", SCHEMA, "^é.+$", "é中", "é"},
    {"xgrammar@0.1.25", SCHEMA, "^#([a-f]{6}|[a-f]{3})$", "#aaa", "#aaaaaaaaa"},
    {"xgrammar@0.1.29", REGEX, ".{2}", "é", "éé"},
    {"xgrammar@0.2.3", REGEX, ".{2}", "éé", "é"},
    {"xgrammar@0.2.3", REGEX, "(a{1,}){0,1}b", "b", "ab"},
    {"xgrammar@0.1.29", REGEX, "Jan|Jun|Jul", "Jal", "Jam"},
    {"xgrammar@0.1.29", SCHEMA, "^#([a-f]{6}|[a-f]{3})$", "#aaaaaaaaa", "#aaaa"},
    {"xgrammar@0.1.29", REGEX, "(a|)b", "b", "a"},
    {"xgrammar@0.1.29", REGEX, "(|a)b", NULL, NULL},
    {"xgrammar@0.1.29", REGEX, "a|", NULL, NULL},
    {"xgrammar@0.2.3", REGEX, "(|a)b", "b", "a"},
    {"xgrammar@0.2.3", REGEX, "\\S", "]", "["},
    {"xgrammar@0.2.3", SCHEMA, "cat|dog", NULL, "cat"},
    {"xgrammar@0.2.3", SCHEMA, "a)(b", NULL, NULL},
    {"guidance@1.9.1", SCHEMA, "^$|^$", NULL, NULL},
    {"guidance@1.9.1", SCHEMA, "^a$|^a$", NULL, NULL},
    {"guidance@1.9.1", SCHEMA, "^a$|^a$|^b$", "b", "c"},
    {"guidance@1.9.1", SCHEMA, "^(a)$|^(a)$", "a", "b"},
    {"guidance@1.9.1", SCHEMA, "^(a[^\"\\t]|a\\t)$", "a\"", "b\""},
    {"guidance@1.9.1", SCHEMA, "^(a[^\"\\t]|b\\t)$", "ab", "a\""},
    {"guidance@1.9.1", SCHEMA, "^b[^\"\\t]$|^b\\t$", "b\"", "a\""},
    {"guidance@1.9.1", SCHEMA, "^(\\t|b)$|^[^\"\\t]$", "\"", "bb"},
    {"xgrammar@0.2.7", REGEX, "[^а-я]", "б", "0"},
    {"xgrammar@0.2.7", REGEX, "[一-龥]", "这", "里"},
    {"xgrammar@0.2.7", SCHEMA, "^[\\u4e00-\\u9fa5]$", "龥", "里"},
    {"xgrammar@0.2.7", REGEX, "(a{2}){1,2}", "aaa", "a"},
    {"xgrammar@0.2.9", REGEX, "\\s", "\u3000", "a"},
    {"xgrammar@0.2.9", SCHEMA, "^.{1,200}$", "a", "\""},
    {LMFE, REGEX, "^a", NULL, NULL},
    {LMFE, REGEX, "a{b}", NULL, NULL},
    {LMFE, REGEX, "(a)*{2}", "a{2}", "aa"},
    {LMFE, REGEX, "a(?i)b", "AB", "a"},
    {LMFE, REGEX, "[\\D\\W]", "-", "a"},
    {LMFE, REGEX, "(?!ab)[a-c]", "ax", "a"},
    {LMFE, REGEX, "x((?!ab).)", NULL, NULL},
    {LMFE, SCHEMA, "^a", "a", "ab"},
    {LMFE, SCHEMA, "^$", "any", NULL},
    {LMFE, SCHEMA, "^5\\$", NULL, NULL},
    {LMFE, SCHEMA, "^.{2}$", "  ab", " a"},
    {LMFE, SCHEMA, "^(?=.*a)[ab]+$", " ba", "b"},
    {LMFE, SCHEMA, "^a *$", "a            ", "a             "},
};

RX_TEST(each_version_reads_patterns_as_its_package_does) {
    for (const reading_case *c = readings; c < readings + RX_COUNT(readings); c++) {
        rx_pool pool;
        rx_pool_init(&pool);
        rx_model model =
            rx_model_of(&pool, test_dialect(c->dialect), c->context, rx_text_of(c->pattern));
        bool refuses = model.status == RX_MODEL_REFUSED;
        CHECK(refuses == (!c->allowed && !c->refused), "%s on %s", c->pattern, c->dialect);
        CHECK(refuses || !c->allowed ||
                  rx_model_allows(&pool, &model, rx_text_of(c->allowed)) == RX_MEMBER_YES,
              "%s on %s allows %s", c->pattern, c->dialect, c->allowed);
        CHECK(refuses || !c->refused ||
                  rx_model_allows(&pool, &model, rx_text_of(c->refused)) == RX_MEMBER_NO,
              "%s on %s refuses %s", c->pattern, c->dialect, c->refused);
        rx_pool_free(&pool);
    }
}

static const rx_analysis *move(rx_text pattern, rx_context context, const char *from,
                               const char *to) {
    rx_query query = {pattern, context, test_dialect(from)};
    return rx_analyze(test_arena, &query, (const rx_dialect *[]){test_dialect(to)}, 1);
}

RX_TEST(what_both_backends_reject_is_rejected) {
    const rx_analysis *result = move(rx_text_of("\\bx"), REGEX, LMFE, "xgrammar@0.2.9");
    CHECK(result->verdict == RX_VERDICT_REJECTED, "%s", rx_verdict_name(result->verdict));
}

RX_TEST(a_slow_old_backend_hides_no_giving_up) {
    const rx_analysis *result =
        move(rx_text_of("[a-z]*[a-z]{60000}"), REGEX, "outlines", "guidance");
    CHECK(result->verdict == RX_VERDICT_UNKNOWN, "%s", rx_verdict_name(result->verdict));
}

RX_TEST(a_leading_nul_crashes_older_versions) {
    const rx_analysis *result = move((rx_text){"\0a", 2}, REGEX, "python", "xgrammar@0.2.3");
    CHECK(result->verdict == RX_VERDICT_REJECTED &&
              strstr(result->findings.items[0].reason, "crashes"),
          "a leading NUL");
}

/* `words` are in the message of the first finding. */
static const struct {
    const char *from, *to;
    rx_context context;
    const char *pattern;
    rx_severity severity;
    const char *words;
} moves[] = {
    {LMFE, "xgrammar@0.2.9", SCHEMA, "oak", RX_SEVERITY_NONE, NULL},
    {LMFE, "xgrammar@0.2.9", SCHEMA, "^[a-z ]+$", RX_SEVERITY_NOTE, "that lmfe 0.11.3 could not"},
    {LMFE, "xgrammar@0.2.9", REGEX, "a.", RX_SEVERITY_WARNING, "that lmfe 0.11.3 could not"},
    {LMFE, "xgrammar@0.2.9", REGEX, "(?i)a", RX_SEVERITY_ERROR, "rejects"},
    {LMFE, "xgrammar@0.2.9", REGEX, "\\bx", RX_SEVERITY_ERROR, "just like lmfe"},
    {LMFE, "xgrammar@0.2.9", REGEX, "^a$", RX_SEVERITY_NOTE, "which lmfe 0.11.3 rejected"},
    {LMFE, "xgrammar@0.2.9", REGEX, "^a.$", RX_SEVERITY_WARNING, "that the pattern forbids"},
    {LMFE, "xgrammar@0.2.9", SCHEMA, "^(?!ab)[a-c]+$", RX_SEVERITY_ERROR, "ignores"},
    {LMFE, "xgrammar@0.2.9", RX_CONTEXT_PROPERTY_NAMES, "^a$", RX_SEVERITY_WARNING, "enforces"},
    {LMFE, "outlines@0.2.14", RX_CONTEXT_PATTERN_PROPERTIES, "a", RX_SEVERITY_NOTE, "just like"},
    {"xgrammar@0.2.8", "xgrammar@0.2.9", REGEX, "[^/]+", RX_SEVERITY_NOTE, "can stop before"},
    {"xgrammar@0.2.8", "xgrammar@0.2.9", REGEX, "[^/]+/", RX_SEVERITY_NONE, NULL},
    {"xgrammar@0.1.29", "xgrammar@0.2.3", SCHEMA, "cat|dog", RX_SEVERITY_NOTE, "broken JSON"},
    {"xgrammar@0.1.29", "xgrammar@0.2.8", SCHEMA, "cat|dog", RX_SEVERITY_WARNING, "could not"},
    {"xgrammar@0.2.8", "xgrammar@0.1.29", SCHEMA, "cat|dog", RX_SEVERITY_ERROR, "broken JSON"},
    {"xgrammar@0.2.3", "xgrammar@0.2.8", SCHEMA, "^é.$", RX_SEVERITY_NOTE, "broken JSON"},
    {"xgrammar@0.1.29", "xgrammar@0.2.8", SCHEMA, "^(?=a)[ab]$", RX_SEVERITY_ERROR, "ignores"},
};

RX_TEST(a_move_is_judged_by_what_it_changes) {
    for (size_t i = 0; i < RX_COUNT(moves); i++) {
        const rx_analysis *result =
            move(rx_text_of(moves[i].pattern), moves[i].context, moves[i].from, moves[i].to);
        const char *message = result->findings.count ? result->findings.items[0].message : "";
        CHECK(result->severity == moves[i].severity &&
                  (!moves[i].words || strstr(message, moves[i].words)),
              "%s to %s: %s, %s", moves[i].pattern, moves[i].to, rx_severity_name(result->severity),
              message);
    }
}
