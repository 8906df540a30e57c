#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "dialect/version.h"
#include "regex/analysis/model.h"
#include "unit/dialects.h"
#include "unit/unit.h"

#define NAMED(name) "format_version: 1\nname: " name "\n"
/* What follows is on line 4. */
#define MINE NAMED("mine") "extends: python\n"
/* What follows is at line 6, column 5. */
#define READER MINE "readers:\n  main:\n    "
#define LOAD(...) load((const char *[]){__VA_ARGS__, NULL})

static const rx_registry *load(const char *const *profiles) {
    const char *error = NULL;
    const rx_registry *registry = test_load_profiles(profiles, &error);
    return CHECK(registry, "%s", error) ? registry : test_builtins();
}

static const rx_dialect *find(const rx_registry *registry, const char *name) {
    const char *message = NULL;
    return rx_registry_find(registry, test_arena, rx_text_of(name), &message);
}

static bool matches(const rx_dialect *dialect, const char *pattern, const char *text) {
    if (!CHECK(dialect, "for %s", pattern)) {
        return false;
    }
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model model = rx_model_of(&pool, dialect, RX_CONTEXT_REGEX, rx_text_of(pattern));
    bool found = model.status == RX_MODEL_ENFORCED &&
                 rx_holds(&pool, model.language.values.exact, rx_text_of(text)) == RX_FOUND;
    rx_pool_free(&pool);
    return found;
}

static void check_error(const char *const *profiles, const char *place, const char *cause) {
    const char *error = NULL;
    const rx_registry *registry = test_load_profiles(profiles, &error);
    CHECK(!registry && rx_text_starts_with(rx_text_of(error), place) && strstr(error, cause),
          "got <%s>, expected <%s…%s>", error, place, cause);
}

RX_TEST(a_bad_profile_is_refused_with_place_and_cause) {
    static const struct {
        const char *profile, *place, *cause;
    } cases[] = {
        {"", "1:1", "exactly one YAML document"},
        {"name: mine\n", "1:1", "needs 'format_version: 1'"},
        {"name: mine\nformat_version: 2\nnovelty: 1\n", "2:17", "reads profile format 1, not 2"},
        {"format_version: one\n", "1:17", "whole number, not 'one'"},
        {NAMED("a/b"), "1:1", "needs a 'name'"},
        {NAMED("mine"), "1:1", "'contexts' needs 'regex'"},
        {NAMED("mine") "extends: xgrammar\n", "3:10", "write NAME@VERSION in full"},
        {NAMED("mine") "extends: mine\n", "3:10", "no other profile 'mine'"},
        {MINE "descripton: x\n", "4:1", "unknown key 'descripton'; did you mean 'description'?"},
        {MINE "name: again\n", "4:1", "'name' is given twice"},
        {MINE "kind: engine\n", "4:7", "'engine' is not one of: source backend"},
        {MINE "aliases: one\n", "4:10", "expected a list"},
        {MINE "readers: [main]\n", "4:10", "expected a map"},
        {MINE "contexts: {shema: {}}\n", "4:12", "did you mean 'schema'?"},
        {MINE "contexts: {regex: {reader: other}}\n", "4:19", "no reader named 'other'"},
        {MINE "contexts: {regex: {json: raw}}\n", "4:19", "no meaning in the regex context"},
        {MINE "contexts: {schema: {match: search, json: raw}}\n", "4:20", "need 'match: whole'"},
        {MINE "contexts: {regex: {stops_after_match: true}}\n", "4:19", "need 'leftmost_first'"},
        {READER "posessive: true\n", "6:5", "did you mean 'possessive'?"},
        {READER "possessive: maybe\n", "6:17", "not one of: false true"},
        {READER "max_count: 4294967296\n", "6:16", "whole number"},
        {READER "unicode: 3\n", "6:14", "'unicode' must be from"},
        {READER "like: rust/other\n", "6:11", "no reader named 'other'"},
        {READER "sets: {digit: 9-0}\n", "6:19", "'9-0' is not a character, a range"},
        {READER "sets: {digit: U+110000}\n", "6:19", "'U+110000' is not a character"},
        {READER "sets: {digit: 0-9 Numbr}\n", "6:19", "'Numbr' is not a character"},
        {READER "faults: case-pairs\n", "6:13", "expected a list"},
        {READER "faults: [case-pears]\n", "6:14", "'case-pears' is not one of"},
        {READER "long_folds: {s: x}\n", "6:18", "two or more characters"},
        {READER "escapes: {q: litteral}\n", "6:18", "'litteral' is not one of"},
        {READER "escapes: {q: set vowel}\n", "6:18", "no set named 'vowel'"},
        {READER "escapes: {q: char}\n", "6:18", "expected a character"},
        {READER "escapes: {q: [literal, hex 2]}\n", "6:28", "whole number"},
        {READER "escapes: {q: literal now}\n", "6:18", "unexpected 'now'"},
        {READER "escapes: {z-a: literal}\n", "6:15", "rising ranges"},
        {READER "groups: {x: plain}\n", "6:14", "expected '('"},
        {READER "flags: {ii: ignore-case}\n", "6:13", "one ASCII character"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        check_error((const char *[]){cases[i].profile, NULL},
                    rx_format(test_arena, "1.yaml:%s: ", cases[i].place), cases[i].cause);
    }
}

RX_TEST(a_directory_must_exist_and_hold_a_profile) {
    const char *error = "";
    const char *absent = RX_SOURCE_DIR "/dialects/absent";
    CU_ASSERT(!rx_registry_load(test_arena, &absent, 1, &error));
    CHECK(rx_text_starts_with(rx_text_of(error), absent), "%s", error);
    check_error((const char *[]){NULL}, "", "holds no *.yaml profile");
}

RX_TEST(profiles_cannot_build_on_one_another_without_end) {
    check_error((const char *[]){NAMED("a") "extends: b\n", NAMED("b") "extends: a\n", NULL},
                "2.yaml:3:10: ", "in a circle");
    check_error((const char *[]){NAMED("a") "extends: b\n",
                                 NAMED("b") "readers: {main: {like: a/main}}\n", NULL},
                "2.yaml:3:24: ", "in a circle");
    const char *chain[3 * RX_MAX_PROFILE_DEPTH] = {NULL};
    for (size_t i = 0; i + 1 < RX_COUNT(chain); i++) {
        chain[i] = rx_format(test_arena, NAMED("p%zu") "extends: p%zu\n", i, i + 1);
    }
    check_error(chain, "", "too deeply");
}

RX_TEST(extends_keeps_all_that_it_does_not_change) {
    const rx_registry *registry =
        LOAD(NAMED("child") "extends: mine\nreaders: {main: {escapes: {q: char Q}}}\n",
             READER "sets: {digit: 0-7}\n");
    const rx_dialect *child = find(registry, "child");
    CU_ASSERT(matches(child, "\\q\\d\\w++", "Q7é"));
    CU_ASSERT(!matches(child, "\\d", "8"));
    CU_ASSERT(!matches(find(registry, "mine"), "\\q", "Q"));
    CU_ASSERT(matches(find(registry, "python"), "\\d", "8"));
    CU_ASSERT(find(registry, "py") == find(registry, "python"));
}

RX_TEST(like_copies_a_reader_and_leaves_it_alone) {
    const rx_registry *registry = LOAD(READER "like: rust/main\n    sets: {digit: 0-7}\n");
    CU_ASSERT(matches(find(registry, "mine"), "[[:alpha:]]\\d", "x7"));
    CU_ASSERT(!matches(find(registry, "mine"), "\\d", "8"));
    CU_ASSERT(!matches(find(registry, "mine"), "(?=a)a", "a"));
    CU_ASSERT(matches(find(registry, "rust"), "\\d", "8"));
}

RX_TEST(a_profile_replaces_the_built_in_of_its_id_and_no_other) {
    const rx_registry *registry =
        LOAD(NAMED("rust") "extends: rust\nreaders: {main: {sets: {digit: 0-7}}}\n");
    CU_ASSERT(rx_registry_count(registry) == rx_registry_count(test_builtins()));
    CU_ASSERT(find(registry, "rust")->info.origin != NULL);
    CU_ASSERT(matches(find(registry, "pydantic"), "\\d", "7"));
    CU_ASSERT(!matches(find(registry, "pydantic"), "\\d", "8"));
    CU_ASSERT(matches(find(registry, "guidance"), "\\d", "8"));
}

#define RELEASE(version) NAMED("mine") "version: " version "\nextends: python\naliases: [ours]\n"

RX_TEST(a_name_finds_the_nearest_version_and_says_so) {
    static const struct {
        const char *written, *id, *message;
    } cases[] = {
        {"mine", "mine@1.10.0", NULL},
        {"OURS", "mine@1.10.0", NULL},
        {"ours@1.2.0", "mine@1.2.0", NULL},
        {"mine@1.2", "mine@1.2.0", NULL},
        {"mine@0.9", "mine@1.2.0", "measured on mine 0.9; using the nearest, mine@1.2.0"},
        {"mine@1.2.7", "mine@1.2.0", "nearest"},
        {"mine@1.3.0", "mine@1.2.0", "nearest"},
        {"mine@1.5.0", "mine@1.4.0", "nearest"},
        {"mine@1.9.0", "mine@1.10.0", "nearest"},
        {"mine@7", "mine@1.10.0", "nearest"},
        {"llguidance@1.9.1", "guidance@1.9.1", NULL},
        {"js", "ecma", NULL},
        {"mine@newest", NULL, "'newest' is not a version of mine"},
        {"mine@latest", "mine@1.10.0", NULL},
        {"xgramar@1", NULL, "unknown dialect 'xgramar'; did you mean 'xgrammar'?"},
        {"zzzzzzzz", NULL, "'rxcompat dialects' lists them"},
    };
    const rx_registry *registry = LOAD(RELEASE("1.10.0"), RELEASE("1.2.0"), RELEASE("1.4.0"));
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        const char *message = NULL;
        const rx_dialect *dialect =
            rx_registry_find(registry, test_arena, rx_text_of(cases[i].written), &message);
        CHECK_TEXT(rx_text_of(dialect ? dialect->info.id : ""), cases[i].id ? cases[i].id : "");
        CHECK(cases[i].message ? message && strstr(message, cases[i].message) : !message, "%s: %s",
              cases[i].written, message ? message : "no message");
    }
}

RX_TEST(dialects_are_listed_sources_first_and_oldest_first) {
    const rx_registry *registry = LOAD(RELEASE("1.10.0"), RELEASE("1.2.0"));
    CU_ASSERT(rx_registry_count(registry) == rx_registry_count(test_builtins()) + 2);
    for (size_t i = 1; i < rx_registry_count(registry); i++) {
        const rx_dialect_info *before = &rx_registry_at(registry, i - 1)->info;
        const rx_dialect_info *after = &rx_registry_at(registry, i)->info;
        CHECK(before->is_backend <= after->is_backend, "%s", after->id);
        CHECK(strcmp(before->name, after->name) != 0 ||
                  rx_version_compare(before->version, after->version) < 0,
              "%s", after->id);
    }
    CU_ASSERT(rx_version_compare("1.2.0", "1.10.0") < 0);
}
