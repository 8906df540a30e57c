/* What is expected here was read in, and run on, the request validation of each vLLM release. */
#include <string.h>

#include "base/memory.h"
#include "document/document.h"
#include "regex/analysis/model.h"
#include "server/route.h"
#include "unit/dialects.h"
#include "unit/keyword_pointer.h"
#include "unit/unit.h"

static const rx_deployment usual = {.policy = RX_AUTO_AS_RELEASED, .tokenizer = RX_TOKENIZER_OTHER};

static rx_request schema_request(const char *yaml) {
    rx_documents documents = rx_read_yaml(test_arena, rx_text_of(yaml));
    CHECK(!documents.error, "%s: %s", yaml, documents.error);
    const rx_value *schema = documents.roots.items[0];
    return (rx_request){.kind = RX_CONSTRAINT_SCHEMA, .schema = {.schema = schema, .root = schema}};
}

static rx_route route_of(rx_request request, const char *target, rx_deployment deployment) {
    return rx_route_request(test_arena, &request, test_dialect(target), deployment);
}

static rx_request text_request(rx_constraint_kind kind, const char *text) {
    return (rx_request){.kind = kind, .text = rx_text_of(text)};
}

/* The backend's name, after a ! if the request is refused. */
static const char *outcome(rx_request request, const char *target, rx_deployment deployment) {
    rx_route route = route_of(request, target, deployment);
    return rx_format(test_arena, "%s%s", route.is_accepted ? "" : "!", route.backend->info.name);
}

#define CHECK_OUTCOME(request, target, deployment, expected)                                       \
    CHECK_TEXT(rx_text_of(outcome(request, target, deployment)), expected)

static const char *refused_pointer(const char *schema, const char *target) {
    rx_route route = route_of(schema_request(schema), target, usual);
    for (size_t i = 0; i < route.support.keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&route.support.keywords, i);
        if (result.status == RX_STATUS_REJECTED && strstr(result.finding.reason, "vLLM itself")) {
            CHECK(!route.is_accepted && !route.support.is_accepted, "%s", schema);
            return keyword_pointer(result).data;
        }
    }
    return "";
}

RX_TEST(each_release_refuses_its_own_keywords_before_xgrammar) {
    static const char *const releases[] = {"0.11", "0.11.2", "0.17", "0.30", "0.33", "0.35"};
    static const struct {
        const char *schema, *pointer, *refusing; /* an x for each release that refuses it */
    } cases[] = {
        {"{type: integer, multipleOf: 5}", "/multipleOf", "xxxxxx"},
        {"{type: [integer, 'null'], multipleOf: 5}", "/multipleOf", "....xx"},
        {"{multipleOf: 5}", "", "......"},
        {"{type: array, uniqueItems: false}", "/uniqueItems", "xxxxxx"},
        {"{type: string, format: date}", "/format", "x....."},
        {"{type: string, format: iri}", "/format", "xxxxxx"},
        {"{type: string, pattern: a+, maxLength: 3}", "/maxLength", "...xxx"},
        {"{type: object, minProperties: 1}", "/minProperties", "xx...."},
        {"{type: object, patternProperties: {a: {}}}", "/patternProperties", "xxx..."},
        {"{type: object, patternProperties: {a: {}, b: {}}}", "/patternProperties", "xxxxxx"},
        {"{type: object, propertyNames: {}, additionalProperties: {}}", "/propertyNames", "xxxx.."},
        {"{allOf: [{}, {}]}", "/allOf", "....xx"},
        {"{allOf: [{}]}", "", "......"},
        {"{examples: [{a/b: {type: number, multipleOf: 2}}]}", "/examples/0/a~1b/multipleOf",
         "xxxxxx"},
        {"{examples: [[{type: number, multipleOf: 2}]]}", "", "......"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        for (size_t j = 0; j < RX_COUNT(releases); j++) {
            const char *target = rx_format(test_arena, "vllm@%s/xgrammar", releases[j]);
            const char *pointer = refused_pointer(cases[i].schema, target);
            CHECK(strcmp(pointer, cases[i].refusing[j] == 'x' ? cases[i].pointer : "") == 0,
                  "%s on %s: '%s'", cases[i].schema, target, pointer);
        }
    }
}

RX_TEST(a_refusal_that_the_source_shares_is_still_an_error) {
    rx_request request = schema_request("{type: integer, multipleOf: 5}");
    rx_route fresh = route_of(request, "vllm@0.33/xgrammar", usual);
    request.schema.source = test_dialect("vllm@0.17/xgrammar");
    rx_route shared = route_of(request, "vllm@0.33/xgrammar", usual);
    CU_ASSERT(rx_keyword_at(&fresh.support.keywords, 0).finding.severity == RX_SEVERITY_ERROR);
    CU_ASSERT(rx_keyword_at(&shared.support.keywords, 0).finding.severity == RX_SEVERITY_ERROR);
}

RX_TEST(what_a_schema_refers_to_outside_itself_is_checked_too) {
    rx_request request = schema_request("{a: {items: {$ref: '#/b'}}, b: {$ref: '#/c'},"
                                        " c: {type: array, contains: {$ref: '#/a'}},"
                                        " d: {type: number, multipleOf: 2}, e: {}}");
    request.schema.schema = rx_value_get(request.schema.root, "a");
    rx_route route = route_of(request, "vllm/xgrammar", usual);
    CU_ASSERT_FATAL(!route.is_accepted &&
                    rx_keyword_at(&route.support.keywords, 0).group->starts_at_root);
    CHECK_TEXT(keyword_pointer(rx_keyword_at(&route.support.keywords, 0)), "/c/contains");
    request.schema.schema = rx_value_get(request.schema.root, "e");
    CHECK_OUTCOME(request, "vllm/xgrammar", usual, "xgrammar");
}

RX_TEST(auto_falls_back_once) {
    rx_request plain = schema_request("{type: string}");
    rx_request multiple = schema_request("{type: integer, multipleOf: 5}");
    rx_request keyed = schema_request("{type: object, patternProperties: {^a: {}, ^b: {}}}");
    rx_deployment mistral = {.policy = RX_AUTO_AS_RELEASED, .tokenizer = RX_TOKENIZER_MISTRAL};
    rx_deployment tekken = {.policy = RX_AUTO_AS_RELEASED, .tokenizer = RX_TOKENIZER_TEKKEN};
    CHECK_OUTCOME(plain, "vllm@0.33", usual, "xgrammar");
    CHECK_OUTCOME(plain, "vllm@0.33", tekken, "xgrammar");
    CHECK_OUTCOME(multiple, "vllm@0.33", usual, "guidance");
    CHECK_OUTCOME(multiple, "vllm@0.33", tekken, "guidance");
    CHECK_OUTCOME(multiple, "vllm@0.33", mistral, "outlines");
    CHECK_OUTCOME(multiple, "vllm@0.17", tekken, "outlines");
    CHECK_OUTCOME(keyed, "vllm@0.33", usual, "outlines");
    CHECK_OUTCOME(keyed, "vllm@0.11.2", usual, "guidance");
    CHECK_OUTCOME(text_request(RX_CONSTRAINT_REGEX, "\\p{L}+"), "vllm@0.17", usual, "guidance");
    CHECK_OUTCOME(text_request(RX_CONSTRAINT_REGEX, "(a)\\1"), "vllm@0.33", usual, "!guidance");
    CU_ASSERT(!route_of(plain, "vllm@0.33", usual).fallback_reason);
    CU_ASSERT(strstr(route_of(multiple, "vllm@0.33", usual).fallback_reason, "/multipleOf") != 0);
}

RX_TEST(the_fixed_policy_goes_by_the_tokenizer_alone) {
    rx_request multiple = schema_request("{type: integer, multipleOf: 5}");
    rx_deployment fixed = {.policy = RX_AUTO_FIXED, .tokenizer = RX_TOKENIZER_OTHER};
    rx_deployment tekken = {.policy = RX_AUTO_FIXED, .tokenizer = RX_TOKENIZER_TEKKEN};
    CHECK_OUTCOME(multiple, "vllm@0.33", fixed, "!xgrammar");
    CHECK_OUTCOME(multiple, "vllm@0.33", tekken, "guidance");
    CU_ASSERT(!route_of(multiple, "vllm@0.33", tekken).fallback_reason);
    CU_ASSERT(rx_first_choice(test_dialect("vllm@0.33"), tekken) ==
              test_dialect("vllm@0.33/guidance"));
}

RX_TEST(other_requests_count_in_the_routing) {
    rx_request ebnf = text_request(RX_CONSTRAINT_GRAMMAR, "root ::= [a-z/]+");
    rx_request plain = text_request(RX_CONSTRAINT_GRAMMAR, "# a ::= b\nstart: \"a/b\" // c");
    rx_request lark = text_request(RX_CONSTRAINT_GRAMMAR, "start: /[a-z]+/");
    lark.grammar.value = schema_request("'start: /[a-z]+/'").schema.schema;
    rx_request tag = schema_request("{type: structural_tag, format: {type: any_text}}");
    tag.kind = RX_CONSTRAINT_STRUCTURAL_TAG;
    rx_deployment tekken = {.policy = RX_AUTO_AS_RELEASED, .tokenizer = RX_TOKENIZER_TEKKEN};
    CHECK_OUTCOME(ebnf, "vllm@0.33", tekken, "xgrammar");
    CHECK_OUTCOME(plain, "vllm@0.33", tekken, "guidance");
    CHECK_OUTCOME(lark, "vllm@0.33", usual, "xgrammar");
    CHECK_OUTCOME(plain, "vllm@0.30", tekken, "xgrammar");
    CHECK_OUTCOME(lark, "vllm@0.30", usual, "guidance");
    CHECK_OUTCOME(ebnf, "vllm@0.33/outlines", usual, "!outlines");
    CHECK_OUTCOME(tag, "vllm@0.33", usual, "xgrammar");
    CHECK_OUTCOME(tag, "vllm@0.33/guidance", usual, "!guidance");
    CHECK_OUTCOME((rx_request){.kind = RX_CONSTRAINT_JSON_OBJECT}, "vllm/outlines", usual,
                  "!outlines");
    CHECK_OUTCOME((rx_request){.kind = RX_CONSTRAINT_CHOICE}, "vllm/outlines", usual, "outlines");
    CHECK_OUTCOME((rx_request){.kind = RX_CONSTRAINT_CHOICE}, "vllm@0.33/lmfe", tekken, "!lmfe");
}

RX_TEST(nothing_falls_back_from_a_nul_or_from_deep_nesting) {
    rx_request nul = {.kind = RX_CONSTRAINT_REGEX, .text = {"a\0b", 3}};
    CHECK_OUTCOME(nul, "vllm@0.30", usual, "!xgrammar");
    CHECK_OUTCOME(nul, "vllm@0.30/guidance", usual, "!guidance");
    const char *nested = "1";
    for (int depth = 1; depth < 64; depth++) {
        nested = rx_format(test_arena, "[%s]", nested);
    }
    rx_request deepest = schema_request(rx_format(test_arena, "{default: %s}", nested));
    rx_request too_deep = schema_request(rx_format(test_arena, "{default: [%s]}", nested));
    CHECK_OUTCOME(deepest, "vllm@0.33", usual, "xgrammar");
    CHECK_OUTCOME(too_deep, "vllm@0.33", usual, "!xgrammar");
    CHECK_OUTCOME(too_deep, "vllm@0.30", usual, "xgrammar");
}

RX_TEST(nothing_falls_back_from_a_crash) {
    rx_request nul = {.kind = RX_CONSTRAINT_REGEX, .text = {"\0b", 2}};
    CHECK_OUTCOME(nul, "vllm@0.17", usual, "!xgrammar");
    CHECK_OUTCOME(nul, "vllm@0.17/guidance", usual, "guidance");
    CHECK_OUTCOME(schema_request("{type: string, pattern: \"\\0b\"}"), "vllm@0.30", usual,
                  "!xgrammar");
}

RX_TEST(aliases_are_walked_once) {
    const char *yaml = "a0: &a0 {type: number, multipleOf: 2}\n";
    for (int i = 1; i < 50; i++) {
        yaml = rx_format(test_arena, "%sa%d: &a%d {x: *a%d, y: *a%d}\n", yaml, i, i, i - 1, i - 1);
    }
    CHECK_TEXT(rx_text_of(refused_pointer(yaml, "vllm/xgrammar")), "/a0/multipleOf");
}

RX_TEST(a_removed_field_leaves_the_request_unconstrained) {
    rx_request request = text_request(RX_CONSTRAINT_REGEX, "(a)\\1");
    request.field = rx_text_of("guided_regex");
    rx_route route = route_of(request, "vllm@0.17", usual);
    CU_ASSERT(route.is_unconstrained && route.is_accepted && route.findings.count == 1 &&
              route.findings.items[0].rule == rx_rule_at(RX_RULE_IGNORED_FIELD));
    CU_ASSERT(!route_of(request, "vllm@0.11.2", usual).is_unconstrained);
    CU_ASSERT(!route_of(request, "xgrammar", usual).is_unconstrained);
}

static bool server_refuses(const char *target, rx_context context, const char *pattern) {
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model model = rx_model_of(&pool, test_dialect(target), context, rx_text_of(pattern));
    bool refuses = model.status == RX_MODEL_REFUSED && strstr(model.reason, "vLLM itself");
    rx_pool_free(&pool);
    return refuses;
}

RX_TEST(python_reads_each_regex_before_outlines_does) {
    static const struct {
        const char *pattern;
        bool as_regex, in_schema;
    } cases[] = {
        {"\\p{L}+", true, true},     {"(?<n>a)", true, true}, {"a\\z", true, true},
        {"(?i)a", false, true},      {"a(?=b)b", true, true}, {"a\\b", true, true},
        {"^a$", true, false},        {"a$", false, false},    {"[^a]+$", true, false},
        {"[^ab]+$", false, false},   {"a+?$", true, false},   {"a?$", false, false},
        {"(a|[^b])$", false, false}, {"a|$", true, true},     {"\\D$", false, false},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        const char *pattern = cases[i].pattern;
        CHECK(server_refuses("vllm@0.33/outlines", RX_CONTEXT_REGEX, pattern) == cases[i].as_regex,
              "%s", pattern);
        CHECK(server_refuses("vllm@0.33/outlines", RX_CONTEXT_SCHEMA, pattern) ==
                  cases[i].in_schema,
              "%s", pattern);
        CHECK(!server_refuses("vllm@0.33/outlines", RX_CONTEXT_PROPERTY_NAMES, pattern) &&
                  !server_refuses("outlines", RX_CONTEXT_REGEX, pattern),
              "%s", pattern);
    }
}

RX_TEST(a_refusal_by_the_server_stays_its_own_in_the_finding) {
    const rx_dialect *target = test_dialect("vllm@0.33/outlines");
    rx_query query = {.pattern = rx_text_of("a[\\p{L}]+"), .source = test_dialect("rust")};
    const rx_analysis *result = rx_analyze(test_arena, &query, &target, 1);
    CU_ASSERT_FATAL(result->verdict == RX_VERDICT_REJECTED);
    CU_ASSERT(result->findings.items[0].rule == rx_rule_at(RX_RULE_UNICODE_PROPERTY));
    CU_ASSERT(strstr(result->findings.items[0].reason, "vLLM itself") != NULL);
}

static bool spells(const char *pattern, const char *backend, rx_tokenizer tokenizer) {
    rx_query query = {rx_text_of(pattern), RX_CONTEXT_REGEX, test_dialect("python")};
    rx_finding finding = {0};
    return rx_spells_special_token(
               test_arena, &query, test_dialect(backend),
               (rx_deployment){.policy = RX_AUTO_AS_RELEASED, .tokenizer = tokenizer}, &finding) &&
           finding.rule == rx_rule_at(RX_RULE_SPECIAL_TOKEN);
}

RX_TEST(a_special_token_must_fit_the_pattern_whole) {
    CU_ASSERT(spells(".+", "vllm/xgrammar", RX_TOKENIZER_TEKKEN));
    CU_ASSERT(spells("x\\[[A-Z]{4}\\]y", "vllm", RX_TOKENIZER_MISTRAL));
    CU_ASSERT(!spells("x\\[[A-Z]{3}\\]y", "vllm/xgrammar", RX_TOKENIZER_TEKKEN));
    CU_ASSERT(!spells("[^\\[]+", "vllm/xgrammar", RX_TOKENIZER_TEKKEN));
    CU_ASSERT(!spells(".+", "vllm/guidance", RX_TOKENIZER_TEKKEN));
    CU_ASSERT(!spells(".+", "vllm/xgrammar", RX_TOKENIZER_OTHER));
    CU_ASSERT(!spells(".+", "xgrammar", RX_TOKENIZER_TEKKEN));
}

RX_TEST(the_order_of_requests_matters_until_backends_run_side_by_side) {
    size_t count = 0;
    const rx_dialect *const *old = rx_server_backends(test_dialect("vllm@0.30"), &count);
    const rx_dialect *const *new = rx_server_backends(test_dialect("vllm@0.33"), &count);
    CU_ASSERT(count == 4);
    CU_ASSERT(strstr(rx_order_effect(test_arena, old[0], old[1]), "compiled by xgrammar") != NULL);
    CU_ASSERT(strstr(rx_order_effect(test_arena, new[0], new[1]), "400") != NULL);
    CHECK_TEXT(rx_text_of(rx_server_flag(test_arena, new[3])),
               "--structured-outputs-config.backend=lm-format-enforcer");
    CU_ASSERT(rx_order_matters(test_dialect("vllm@0.33")));
    CU_ASSERT(!rx_order_matters(test_dialect("vllm@0.35")));
}
