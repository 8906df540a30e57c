#include "base/memory.h"
#include "unit/answers.h"
#include "unit/dialects.h"
#include "unit/replay.h"
#include "unit/unit.h"
#include "verify/engines/engine.h"

enum { MISMATCHES_SHOWN = 40, MIN_CASES = 300, MAX_SKIPPED_PERCENT = 3 };

static const rx_dialect *check_file(const char *name) {
    replay_report report = replay_answers(test_arena, test_builtins(), name, MISMATCHES_SHOWN);
    for (size_t i = 0; i < report.mismatches.count; i++) {
        CHECK(false, "%s", report.mismatches.items[i]);
    }
    CHECK(report.cases >= MIN_CASES && report.texts > report.cases, "%s: %zu cases, %zu texts",
          name, report.cases, report.texts);
    CHECK(report.skipped * 100 <= report.cases * MAX_SKIPPED_PERCENT, "%s: %zu of %zu skipped",
          name, report.skipped, report.cases);
    return report.dialect;
}

RX_TEST(every_profile_agrees_with_its_engine) {
    rx_strings names = files_ending(test_arena, ANSWERS_DIRECTORY, ".jsonl");
    rx_strings replayed = {0};
    for (size_t i = 0; i < names.count; i++) {
        const rx_dialect *dialect = check_file(names.items[i]);
        if (dialect) {
            RX_PUSH(test_arena, replayed, dialect->info.id);
        }
    }
    for (size_t i = 0; i < rx_registry_count(test_builtins()); i++) {
        const char *id = rx_registry_at(test_builtins(), i)->info.id;
        rx_engine linked = RX_ENGINE_COUNT; /* live_test.c asks those directly */
        bool can_be_run = !rx_registry_at(test_builtins(), i)->service;
        CHECK(!can_be_run || rx_strings_contain(&replayed, rx_text_of(id)) ||
                  rx_engine_named(rx_text_of(id), &linked),
              "%s has no recorded answers", id);
    }
}

/* Replays a dialect's answers against a profile that replaces it and differs by `change`. */
static replay_report replay_changed(const char *id, const char *change) {
    const rx_dialect_info *info = rx_dialect_describe(test_dialect(id));
    const char *version =
        info->version ? rx_format(test_arena, "version: '%s'\n", info->version) : "";
    const char *profile = rx_format(test_arena, "format_version: 1\nname: %s\n%sextends: %s\n%s\n",
                                    info->name, version, id, change);
    const char *error = NULL;
    const rx_registry *registry = test_load_profiles((const char *[]){profile, NULL}, &error);
    if (!CHECK(registry, "%s", error)) {
        return (replay_report){0};
    }
    return replay_answers(test_arena, registry, rx_format(test_arena, "%s.jsonl", id), 1);
}

RX_TEST(a_wrong_profile_is_caught) {
    static const struct {
        const char *id, *change;
    } cases[] = {
        {"python", "readers: {main: {dollar: end}}"},
        {"python", "readers: {main: {possessive: false}}"},
        {"ecma", "readers: {main: {sets: {digit: Decimal_Number}}}"},
        {"rust", "contexts: {schema: {match: whole}}"},
        {"xgrammar@0.2.8", "readers: {main: {sets: {dot: Any but U+000A}}}"},
        {"xgrammar@0.2.8", "readers: {main: {escapes: {b: assert boundary}}}"},
        {"xgrammar@0.2.8", "contexts: {schema: {json: raw}}"},
        {"guidance@1.9.1", "readers: {json: {like: main}}"},
        /* A case of the version's own, and one that it shares with the version that it extends. */
        {"guidance@1.7.6", "contexts: {regex: {anchors: edges}}"},
        {"guidance@1.7.6", "readers: {json: {like: main}}"},
        {"outlines@0.2.14", "contexts: {propertyNames: {action: reject}}"},
        {"outlines@0.2.14", "readers: {main: {sets: {word: 0-9 A-Z _ a-z}}}"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        replay_report report = replay_changed(cases[i].id, cases[i].change);
        CHECK(report.dialect && report.mismatches.count > 0, "%s with %s", cases[i].id,
              cases[i].change);
    }
}

RX_TEST(a_harmless_change_is_not_caught) {
    replay_report report = replay_changed("ecma", "description: The same dialect");
    CHECK(report.dialect && report.dialect->info.origin, "the new profile is the one replayed");
    CHECK(report.cases >= MIN_CASES && report.mismatches.count == 0, "%zu cases", report.cases);
}

RX_TEST(a_missing_file_is_a_mismatch) {
    replay_report report = replay_answers(test_arena, test_builtins(), "absent.jsonl", 1);
    CHECK(!report.dialect && report.mismatches.count == 1, "absent.jsonl");
}
