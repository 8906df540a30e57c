/* The stages from a file to its outcomes, without the program. The backends' behaviours that these
 * cases rest on are those of corpus/answers. */
#include "project/file_check.h"
#include "unit/dialects.h"
#include "unit/unit.h"

#define STEP "{\"type\": \"number\", \"multipleOf\": 0.5}"
#define UNIQUE "{\"type\": \"array\",  \"uniqueItems\": true}"
#define AHEAD "{\"type\": \"string\", \"pattern\": \"^(?=a)a$\"}"

static void describe(rx_buffer *out, const rx_outcome *outcome) {
    rx_buffer_add_string(out, outcome->entry ? "pattern" : "whole");
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_result *result = &outcome->results[i];
        rx_buffer_format(out, " %s:%s:%s", rx_dialect_describe(result->backend)->name,
                         rx_verdict_name(result->verdict), rx_severity_name(result->severity));
    }
    for (size_t i = 0; i < outcome->findings.count; i++) {
        static const char *const suppressions[] = {"", "(comment)", "(config)", "(lock)"};
        rx_finding finding = rx_outcome_finding(test_arena, outcome, i);
        rx_buffer_format(out, " %s%s@%zu", finding.rule->name, suppressions[finding.suppression],
                         rx_source_file_position(finding.file, finding.place.start).column);
    }
    rx_buffer_add_byte(out, '\n');
}

/* A line for each item, and one for each finding about the file. */
static rx_text check_with(rx_settings settings, const char *targets, const char *text) {
    rx_project project = {.arena = test_arena};
    rx_scope scope = {.config.finder = test_finder()};
    rx_project_file file = {.project = &project,
                            .input = test_extract("f.yaml", text),
                            .scope = &scope,
                            .settings = settings};
    CHECK(!rx_finder_find_list(scope.config.finder, targets, &file.settings.targets), "%s",
          targets);
    rx_file_check check;
    rx_file_check_start(&check, &file);
    rx_buffer out = {0};
    for (size_t i = 0; i < file.input.items.count; i++) {
        rx_outcome outcome = rx_check_file_item(&check, test_arena, i);
        describe(&out, &outcome);
    }
    rx_findings about_file = rx_file_check_findings(&check);
    for (size_t i = 0; i < about_file.count; i++) {
        rx_buffer_format(&out, "file %s\n", about_file.items[i].rule->name);
    }
    rx_file_check_free(&check);
    rx_project_file_free(&file);
    rx_project_close(&project);
    return rx_buffer_finish(&out, test_arena);
}

static rx_text check(const char *targets, const char *text) {
    return check_with((rx_settings){0}, targets, text);
}

RX_TEST(every_kind_of_constraint_has_one_of_the_same_verdicts) {
    CHECK_TEXT(check("guidance", "guided_json: {type: boolean}"), "whole guidance:same:none\n");
    CHECK_TEXT(check("guidance", "guided_choice: [a, b]"), "whole guidance:same:none\n");
    CHECK_TEXT(check("guidance", "guided_regex: ab"),
               "whole guidance:same:none\npattern guidance:same:none\n");
    CHECK_TEXT(check("outlines", UNIQUE), "whole outlines:wider:error ignored-keyword@21\n");
    CHECK_TEXT(check("guidance", "{type: array, uniqueItems: true}"),
               "whole guidance:rejected:error unsupported-keyword@15\n");
}

RX_TEST(a_rejected_pattern_rejects_its_schema_and_is_reported_once) {
    CHECK_TEXT(check("guidance", AHEAD),
               "whole guidance:rejected:none\npattern guidance:rejected:error lookaround@33\n");
}

RX_TEST(an_auto_routes_each_request) {
    CHECK_TEXT(check("vllm@0.33/auto", "[{type: boolean}, " STEP "]"),
               "whole xgrammar:same:none\nwhole guidance:narrower:note lost-document@21\n");
}

RX_TEST(a_field_that_the_server_ignores_leaves_its_patterns_unread) {
    CHECK_TEXT(check("vllm@0.33/guidance", "guided_regex: ab"),
               "whole guidance:wider:error ignored-field@1\npattern guidance:wider:none\n");
}

RX_TEST(policy_changes_levels_and_never_verdicts) {
    rx_settings settings = {0};
    settings.rules[RX_RULE_IGNORED_KEYWORD] = (rx_level_choice){true, RX_SEVERITY_NOTE};
    CHECK_TEXT(check_with(settings, "outlines", UNIQUE),
               "whole outlines:wider:note ignored-keyword@21\n");
    settings.rules[RX_RULE_IGNORED_KEYWORD].level = RX_SEVERITY_NONE;
    CHECK_TEXT(check_with(settings, "outlines", UNIQUE),
               "whole outlines:wider:none ignored-keyword(config)@21\n");
    CHECK_TEXT(check("outlines", UNIQUE " # rxcompat: ignore[ignored-keyword]"),
               "whole outlines:wider:none ignored-keyword(comment)@21\n");
}

RX_TEST(a_comment_that_suppresses_nothing_is_a_finding_about_the_file) {
    CHECK_TEXT(check("guidance", STEP " # rxcompat: ignore[ignored-keyword]"),
               "whole guidance:narrower:note lost-document@3\nfile unused-ignore\n");
}

RX_TEST(verdicts_combine_to_the_worse) {
    CU_ASSERT_EQUAL(rx_worse_verdict(RX_VERDICT_WIDER, RX_VERDICT_NARROWER), RX_VERDICT_DIFFERENT);
    CU_ASSERT_EQUAL(rx_worse_verdict(RX_VERDICT_SAME, RX_VERDICT_UNKNOWN), RX_VERDICT_UNKNOWN);
    CU_ASSERT_EQUAL(rx_worse_verdict(RX_VERDICT_REJECTED, RX_VERDICT_WIDER), RX_VERDICT_REJECTED);
}
