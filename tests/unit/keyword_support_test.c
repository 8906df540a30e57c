/* The real backends' answers for the keyword corpus are replayed elsewhere. These cases are about
 * what is said, what is left unsaid, and input that could run away. */
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "document/document.h"
#include "schema/keyword_support.h"
#include "unit/dialects.h"
#include "unit/keyword_pointer.h"
#include "unit/unit.h"

#define XGRAMMAR "xgrammar@0.2.8"
#define GUIDANCE "guidance@1.9.1"
#define OUTLINES "outlines@0.2.14"

static const rx_value *schema_of(const char *yaml) {
    return rx_read_yaml(test_arena, rx_text_of(yaml)).roots.items[0];
}

static rx_keyword_support support_of(const rx_value *schema, const char *source,
                                     const char *target) {
    rx_schema_query query = {.schema = schema, .root = schema, .source = test_dialect(source)};
    return rx_find_keyword_support(test_arena, &query, test_dialect(target));
}

/* "SEVERITY STATUS POINTER WITNESS" for each finding, between semicolons. Lost documents have
 * tests of their own. */
static const char *findings_of(const char *yaml, const char *source, const char *target) {
    rx_keyword_support support = support_of(schema_of(yaml), source, target);
    rx_buffer out = {0};
    for (size_t i = 0; i < support.keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&support.keywords, i);
        const rx_witnesses *witnesses = &result.finding.witnesses;
        if (result.finding.rule && result.finding.rule != rx_rule_at(RX_RULE_LOST_DOCUMENT)) {
            rx_buffer_format(&out, "%s%s %s %s%s%s", out.length ? "; " : "",
                             rx_severity_name(result.finding.severity),
                             rx_status_name(result.status), keyword_pointer(result).data,
                             witnesses->count ? " " : "",
                             witnesses->count ? witnesses->items[0].text.data : "");
        }
    }
    return rx_buffer_finish(&out, test_arena).data;
}

RX_TEST(an_ignored_keyword_has_its_pointer_and_a_value_that_gets_through) {
    static const char *const cases[][3] = {
        {OUTLINES, "{type: integer, multipleOf: 5}", "error ignored /multipleOf 1"},
        {OUTLINES, "{properties: {a/b: {type: integer, minimum: 3}}}",
         "error ignored /properties/a~1b/minimum 0"},
        {XGRAMMAR, "{type: array, items: {enum: [x, y]}, uniqueItems: true}",
         "error ignored /uniqueItems [\"x\",\"x\"]"},
        {XGRAMMAR, "{type: string, pattern: '^z+$', maxLength: 2}",
         "error ignored /maxLength \"zzz\""},
        {XGRAMMAR, "{minimum: 1}", "error ignored /minimum 0"},
        {XGRAMMAR, "{type: [string, number], multipleOf: 2}", "error ignored /multipleOf 1"},
        {XGRAMMAR, "{$ref: '#/$defs/n', $defs: {n: {type: boolean, not: {const: true}}}}",
         "error ignored /$defs/n/not true"},
        {XGRAMMAR, "{type: string, enum: [a, 1]}", "error ignored /type 1"},
        {XGRAMMAR, "{oneOf: [{type: integer}, {type: number}]}", "error ignored /oneOf 0"},
        {XGRAMMAR, "{type: object, required: [a]}", "error ignored /required {}"},
        {XGRAMMAR, "{type: string, minLength: 2}", "error faulty /minLength \"\ta\""},
        {XGRAMMAR, "{type: string, format: iri}", "warning ignored /format \"a\""},
        {OUTLINES, "{properties: {a: {}}}", "error ignored /properties/a"},
        {OUTLINES, "{type: [object, 'null'], properties: {}}", "warning narrowed /type null"},
        {"lmfe@0.11.3", "{type: object, additionalProperties: true}",
         "warning faulty /type {\"a\":0,}; error rejected /additionalProperties"},
        {GUIDANCE, "{type: array, uniqueItems: false}", "error rejected /uniqueItems"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(rx_text_of(findings_of(cases[i][1], "ecma", cases[i][0])), cases[i][2]);
    }
}

RX_TEST(a_keyword_that_could_refuse_nothing_is_not_reported) {
    static const char *const cases[][2] = {
        {XGRAMMAR, "{type: string, enum: [a, b], maxLength: 1, pattern: '^[a-c]$'}"},
        {XGRAMMAR, "{type: string, pattern: '^a{2,3}$', minLength: 1, maxLength: 3}"},
        {XGRAMMAR, "{type: string, format: uuid, maxLength: 36}"},
        {XGRAMMAR, "{type: integer, format: int64, minLength: 3, uniqueItems: true}"},
        {XGRAMMAR, "{type: array, items: {}, uniqueItems: false}"},
        {XGRAMMAR, "{type: object, $ref: '#/$defs/o', $defs: {o: {properties: {}}}}"},
        {XGRAMMAR, "{oneOf: [{type: string}, {type: integer}]}"},
        {XGRAMMAR, "{type: 'null', $defs: {unused: {type: number, multipleOf: 2}}}"},
        {OUTLINES,
         "{properties: {a: {type: 'null'}}, additionalProperties: false, maxProperties: 1}"},
        {OUTLINES, "{type: integer, multipleOf: 1}"},
        {OUTLINES, "{type: array, items: {}}"},
        {"lmfe@0.11.3", "{type: array, items: {type: boolean}, minContains: 1}"},
        {GUIDANCE,
         "{$schema: 'http://json-schema.org/draft-04/schema#', propertyNames: {enum: [a]}}"},
        {GUIDANCE,
         "{properties: {optional: {type: integer, enum: [a]}}, additionalProperties: false}"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        const char *found = findings_of(cases[i][1], "ecma", cases[i][0]);
        CHECK(!*found, "%s: %s", cases[i][1], found);
    }
}

RX_TEST(a_fault_that_the_old_backend_shares_is_a_note) {
    const char *schema = "{type: number, multipleOf: 2}";
    CHECK_TEXT(rx_text_of(findings_of(schema, OUTLINES, XGRAMMAR)), "note ignored /multipleOf 1");
    CHECK_TEXT(rx_text_of(findings_of(schema, GUIDANCE, XGRAMMAR)), "error ignored /multipleOf 1");
}

RX_TEST(a_pattern_that_the_backend_never_reads_cannot_make_it_refuse) {
    const rx_value *schema = schema_of("{type: string, not: {pattern: '(a)\\1'}}");
    rx_keyword_support support = support_of(schema, "ecma", OUTLINES);
    CHECK(support.is_accepted &&
              rx_support_ignores(&support, rx_value_get(schema, "not"), "pattern"),
          "under not");
    schema = schema_of("{type: string, pattern: '(a)\\1'}");
    support = support_of(schema, "ecma", OUTLINES);
    CHECK(!support.is_accepted && !rx_support_ignores(&support, schema, "pattern"), "alone");
}

RX_TEST(circles_long_chains_and_alias_bombs_end) {
    rx_buffer bomb = {0};
    rx_buffer chain = {0};
    rx_buffer_add_string(&bomb, "$defs:\n  d0: &d0 {type: number, multipleOf: 2}\n");
    rx_buffer_add_string(&chain, "$ref: '#/$defs/d0'\n$defs:\n");
    for (unsigned i = 1; i < 60; i++) {
        rx_buffer_format(&bomb, "  d%u: &d%u {oneOf: [*d%u, *d%u], not: *d%u}\n", i, i, i - 1,
                         i - 1, i - 1);
    }
    rx_buffer_add_string(&bomb, "anyOf: [*d59, {enum: [*d59], type: string}]\nminimum: 1\n");
    for (unsigned i = 0; i < 5000; i++) {
        rx_buffer_format(&chain, "  d%u: {$ref: '#/$defs/d%u'}\n", i, i + 1);
    }
    const char *const targets[] = {XGRAMMAR, GUIDANCE, OUTLINES};
    for (size_t i = 0; i < RX_COUNT(targets); i++) {
        CHECK(*findings_of(bomb.data, "ecma", targets[i]), "the bomb on %s", targets[i]);
        CHECK(*findings_of(chain.data, "ecma", targets[i]), "the chain on %s", targets[i]);
    }
    CHECK(*findings_of("{anyOf: [{$ref: '#'}, {}], not: {$ref: '#'}}", "ecma", XGRAMMAR),
          "a circle");
    rx_buffer_free(&bomb);
    rx_buffer_free(&chain);
}

RX_TEST(a_profile_changes_the_cases_of_the_one_that_it_extends) {
    const char *error = NULL;
    const char *head =
        "format_version: 1\nname: next\nextends: " OUTLINES "\nkeywords:\n  cases:\n";
    const char *profile = rx_format(
        test_arena,
        "%s    n: {before: typed, if: multipleOf<9 type~integer, enforces: multipleOf}\n", head);
    const rx_registry *registry = test_load_profiles((const char *[]){profile, NULL}, &error);
    const rx_dialect *next = rx_registry_find(registry, test_arena, rx_text_of("next"), &error);
    for (unsigned step = 8; step <= 9; step++) {
        const rx_value *schema =
            schema_of(rx_format(test_arena, "{type: [integer], multipleOf: %u}", step));
        rx_keyword_support support =
            rx_find_keyword_support(test_arena, &(rx_schema_query){.schema = schema}, next);
        CHECK(rx_keyword_at(&support.keywords, support.keywords.count - 1).status ==
                  (step < 9 ? RX_STATUS_ENFORCED : RX_STATUS_IGNORED),
              "%u", step);
    }
    static const char *const faults[][2] = {
        {"x: {if: 'type='}", "incomplete"},    {"x: {if: 'a:word'}", "not one of"},
        {"x: {enforces: '@none'}", "no list"}, {"x: {fault: rejected}", "needs a 'reason'"},
        {"x: {before: none}", "no such case"}, {"x: null", "no such case"},
    };
    for (size_t i = 0; i < RX_COUNT(faults); i++) {
        profile = rx_format(test_arena, "%s    %s\n", head, faults[i][0]);
        CHECK(!test_load_profiles((const char *[]){profile, NULL}, &error) &&
                  strstr(error, "1.yaml:6:") && strstr(error, faults[i][1]),
              "%s", faults[i][0]);
    }
}

/* As llguidance 1.9.1, xgrammar 0.2.9 and outlines-core 0.2.14 do. */
RX_TEST(only_some_backends_start_a_pointer_at_a_nested_id) {
    static const char *const inner =
        "{items: {$id: in, $ref: '#/$defs/s', $defs: {s: {type: integer}}}, type: array}";
    static const char *const outer =
        "{items: {$id: in, $ref: '#/$defs/s'}, $defs: {s: {type: string}}, type: array}";
    static const char *const both =
        "{items: {$id: in, $ref: '#/$defs/s', $defs: {s: {type: integer}}}, "
        "$defs: {s: {type: string}}, type: array}";
    const char *const cases[][3] = {
        {GUIDANCE, inner, ""},
        {GUIDANCE, outer, "error rejected /items/$ref"},
        {GUIDANCE, both, ""},
        {GUIDANCE, "{$ref: '#h', definitions: {s: {$id: '#h'}}}", "error rejected /$ref"},
        {"xgrammar@0.2.9", inner, "error rejected /items/$ref"},
        {"xgrammar@0.2.9", outer, ""},
        {"xgrammar@0.2.9", both, "error ignored /items/$ref"},
        {OUTLINES, both, "error ignored /items/$ref"}};
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(rx_text_of(findings_of(cases[i][1], "ecma", cases[i][0])), cases[i][2]);
    }
}

RX_TEST(before_2019_nothing_is_lost_beside_a_reference) {
    static const char *const rest =
        "$ref: '#/definitions/s', minimum: 1, definitions: {s: {type: integer}}}";
    const char *old =
        rx_format(test_arena, "{$schema: 'http://json-schema.org/draft-07/schema#', %s", rest);
    CHECK_TEXT(rx_text_of(findings_of(old, "ecma", XGRAMMAR)), "");
    CHECK_TEXT(rx_text_of(findings_of(rx_format(test_arena, "{%s", rest), "ecma", XGRAMMAR)),
               "error ignored /minimum 0");
}

RX_TEST(bounds_are_compared_exactly) {
    CHECK_TEXT(rx_text_of(findings_of("{enum: [9007199254740993], maximum: 9007199254740992}",
                                      "ecma", XGRAMMAR)),
               "error ignored /maximum 9007199254740993");
    CHECK_TEXT(rx_text_of(findings_of("{enum: [1], minimum: 1e400}", "ecma", XGRAMMAR)),
               "error ignored /minimum 1");
    CHECK_TEXT(rx_text_of(findings_of("{enum: [0.3], multipleOf: 0.1}", "ecma", XGRAMMAR)), "");
}

RX_TEST(a_large_length_beside_a_pattern_is_judged_as_a_small_one_is) {
    static const char *const cases[][3] = {
        {XGRAMMAR, "{type: string, pattern: '^z+$', maxLength: 65536}", "error ignored /maxLength"},
        {XGRAMMAR, "{type: string, pattern: '^z{1,9}$', maxLength: 65536}", ""},
        {XGRAMMAR, "{type: string, pattern: '^z{1,65536}$', maxLength: 65536}", ""},
        {XGRAMMAR, "{type: string, pattern: '^z+$', minLength: 65536}",
         "error ignored /minLength \"z\""}};
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(rx_text_of(findings_of(cases[i][1], "ecma", cases[i][0])), cases[i][2]);
    }
    const char *empty = "{type: string, pattern: '^[0-9]{3}$', minLength: 65536}";
    CHECK(!support_of(schema_of(empty), "ecma", GUIDANCE).is_accepted, "%s", empty);
}

RX_TEST(a_witness_that_is_too_long_to_show_still_has_its_kind) {
    rx_keyword_support support =
        support_of(schema_of("{type: string, minLength: 65536}"), "ecma", XGRAMMAR);
    size_t found = 0;
    for (size_t i = 0; i < support.keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&support.keywords, i);
        found += result.has_long_witness && result.long_witness_kind == RX_WITNESS_BROKEN_JSON &&
                 !result.finding.witnesses.count;
    }
    CHECK(found == 1, "%zu", found);
}
