#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "unit/dialects.h"
#include "unit/unit.h"

/* A line per entry: context, pointer and pattern, then the id and the number of examples. */
static void log_entry(rx_buffer *log, const rx_entry *entry) {
    const char *keyword = rx_context_keyword(entry->context);
    rx_buffer_format(log, "%s %.*s %.*s", keyword ? keyword : rx_context_name(entry->context),
                     RX_TEXT_ARGS(entry->pointer), RX_TEXT_ARGS(entry->pattern));
    if (entry->id.length) {
        rx_buffer_format(log, " %.*s +%zu -%zu", RX_TEXT_ARGS(entry->id),
                         entry->accept ? rx_value_count(entry->accept) : 0,
                         entry->reject ? rx_value_count(entry->reject) : 0);
    }
    rx_buffer_add_byte(log, '\n');
}

static void log_error(rx_buffer *log, const rx_input_error *error) {
    rx_buffer_format(log, "%zu:%zu %s\n", error->position.line, error->position.column,
                     error->cause);
}

static void log_constraint(rx_buffer *log, const rx_constraint *constraint) {
    rx_buffer_format(log, "whole %s %.*s%s\n", rx_constraint_kind_name(constraint->kind),
                     RX_TEXT_ARGS(constraint->pointer), constraint->prompt ? " with a prompt" : "");
}

static rx_text read_with(const char *text, bool lists_constraints) {
    rx_buffer log = {0};
    rx_input input = test_extract("f.yaml", text);
    for (size_t i = 0; i < input.errors.count; i++) {
        log_error(&log, &input.errors.items[i]);
    }
    for (size_t i = 0; i < input.items.count; i++) {
        if (input.items.items[i].entry) {
            log_entry(&log, input.items.items[i].entry);
        } else if (lists_constraints) {
            log_constraint(&log, input.items.items[i].constraint);
        }
    }
    rx_input_free(&input);
    return rx_buffer_finish(&log, test_arena);
}

static rx_text read_yaml(const char *text) {
    return read_with(text, false);
}

RX_TEST(each_constraint_comes_before_its_patterns) {
    rx_text log = read_with("regexes: [{pattern: a}]\n"
                            "schemas: [{schema: {}, prompt: p}, {schema: {items: {pattern: b}}}]",
                            true);
    CU_ASSERT_STRING_EQUAL(log.data, "whole regex /regexes/0/pattern\n"
                                     "regex /regexes/0/pattern a\n"
                                     "whole schema /schemas/0/schema with a prompt\n"
                                     "whole schema /schemas/1/schema\n"
                                     "schema /schemas/1/schema/items/pattern b\n");
}

static void check_keywords(const char *const *keywords, size_t count, const char *holding,
                           const char *pointer) {
    for (size_t i = 0; i < count; i++) {
        CHECK_TEXT(read_yaml(rx_format(test_arena, "{$id: x, %s: %s}", keywords[i], holding)),
                   pointer ? rx_format(test_arena, "schema /%s%s a\n", keywords[i], pointer) : "");
    }
}

RX_TEST(every_keyword_that_holds_schemas_is_entered) {
    static const char *const single[] = {"additionalItems",
                                         "additionalProperties",
                                         "contains",
                                         "contentSchema",
                                         "else",
                                         "extends",
                                         "if",
                                         "items",
                                         "not",
                                         "then",
                                         "unevaluatedItems",
                                         "unevaluatedProperties"};
    static const char *const lists[] = {"allOf", "anyOf", "disallow",    "extends",
                                        "items", "oneOf", "prefixItems", "type"};
    static const char *const maps[] = {"$defs", "definitions", "dependencies", "dependentSchemas",
                                       "properties"};
    check_keywords(single, RX_COUNT(single), "{pattern: a}", "/pattern");
    check_keywords(lists, RX_COUNT(lists), "[true, {pattern: a}]", "/1/pattern");
    check_keywords(maps, RX_COUNT(maps), "{a/b~: {pattern: a}}", "/a~1b~0/pattern");
}

RX_TEST(data_is_never_a_pattern) {
    static const char *const data[] = {"const", "default", "enum", "examples", "x-ours"};
    check_keywords(data, RX_COUNT(data), "{pattern: a}", NULL);
    check_keywords(data, RX_COUNT(data), "[{pattern: a, patternProperties: {b: {}}}]", NULL);
    CHECK_TEXT(read_yaml("properties: {pattern: {pattern: a}, default: {pattern: b},\n"
                         "  patternProperties: {type: string}}"),
               "schema /properties/pattern/pattern a\nschema /properties/default/pattern b\n");
}

RX_TEST(key_patterns_have_their_own_contexts) {
    CHECK_TEXT(read_yaml("patternProperties: {a/: {pattern: b}}\n"
                         "propertyNames: {anyOf: [{pattern: c}]}"),
               "patternProperties /patternProperties/a~1 a/\n"
               "schema /patternProperties/a~1/pattern b\n"
               "propertyNames /propertyNames/anyOf/0/pattern c\n");
}

RX_TEST(references_lead_to_schemas_anywhere) {
    CHECK_TEXT(read_yaml("x: {a b: [{pattern: a}], unused: {pattern: z}}\n"
                         "anyOf: [{$ref: '#/x/a%20b/0'}, {$ref: '#'}, {$ref: '#/none/1'},\n"
                         "  {$ref: 'other.json#/x/unused'}, {pattern: b}]"),
               "schema /x/a b/0/pattern a\nschema /anyOf/4/pattern b\n");
    CHECK_TEXT(read_yaml("{$id: 'me#', $ref: 'me#/x~1', x/: {pattern: a}}"),
               "schema /x~1/pattern a\n");
}

RX_TEST(a_definition_takes_the_context_of_its_uses) {
    const char *schema = "$defs: {n: {pattern: a}}\npropertyNames: {$ref: '#/$defs/n'}\n";
    CHECK_TEXT(read_yaml(schema), "propertyNames /$defs/n/pattern a\n");
    CHECK_TEXT(read_yaml(rx_format(test_arena, "%sitems: {$ref: '#/$defs/n'}", schema)),
               "schema /$defs/n/pattern a\npropertyNames /$defs/n/pattern a\n");
}

RX_TEST(a_long_chain_of_references_is_followed) {
    enum { LINKS = 50000 };
    rx_buffer text = {0};
    rx_buffer_add_string(&text, "{\"$ref\": \"#/0\"");
    for (int i = 0; i < LINKS; i++) {
        rx_buffer_format(&text, ", \"%d\": {\"$ref\": \"#/%d\"}", i, i + 1);
    }
    rx_buffer_format(&text, ", \"%d\": {\"pattern\": \"a\"}}", LINKS);
    CHECK_TEXT(read_yaml(text.data), "schema /50000/pattern a\n");
    rx_buffer_free(&text);
}

RX_TEST(an_aliased_schema_is_read_once) {
    rx_buffer text = {0};
    rx_buffer_add_string(&text, "allOf:\n- &a {pattern: a}\n");
    for (int i = 0; i < 50; i++) {
        rx_buffer_add_string(&text, "- &b {allOf: [*a, *a]}\n- &a {allOf: [*b, *b]}\n");
    }
    CHECK_TEXT(read_yaml(text.data), "schema /allOf/0/pattern a\n");
    rx_buffer_free(&text);
}

RX_TEST(an_inventory_gives_ids_contexts_and_examples) {
    CHECK_TEXT(read_yaml("schemas:\n"
                         "- {id: s, schema: {items: {pattern: c}}, reject: [[d]], prompt: Go.}\n"
                         "- {schema: true}\n"
                         "regexes:\n"
                         "- {pattern: a}\n"
                         "- {id: 7, pattern: b, context: key, accept: [b, 007], reject: ['']}\n"),
               "schema /schemas/0/schema/items/pattern c s +0 -1\n"
               "regex /regexes/0/pattern a\n"
               "patternProperties /regexes/1/pattern b 7 +2 -1\n");
}

RX_TEST(mistakes_have_a_place_and_advice) {
    static const char *const cases[][2] = {
        {"regexs: []", "1:1 unknown key 'regexs'; did you mean 'regexes'?"},
        {"regexes: []\nschemaz: []", "2:1 unknown key 'schemaz'; did you mean 'schemas'?"},
        {"regexes: {}", "1:10 'regexes' must be a list, not a map"},
        {"regexes: [a]", "1:11 an item must be a map, not a string"},
        {"regexes: [{id: a}]", "1:11 this item has no 'pattern'"},
        {"regexes: [{patern: a}]", "1:12 unknown key 'patern'; did you mean 'pattern'?"},
        {"regexes: [{pattern: a, pattern: b}]", "1:24 'pattern' is given twice"},
        {"regexes: [{pattern: [a-z]}]", "1:21 'pattern' must be a string, not a list; put it in"},
        {"regexes: [{pattern: a, context: shema}]", "1:33 unknown context 'shema'; did you mean"},
        {"regexes: [{pattern: a, context: ~}]", "1:33 'context' must be a string, not null"},
        {"regexes: [{pattern: a, from: perl}]", "1:30 unknown dialect 'perl'"},
        {"regexes: [{pattern: a, accept: a}]", "1:32 'accept' must be a list"},
        {"regexes: [{pattern: a, reject: [~]}]", "1:33 'reject[]' must be a string, not null"},
        {"schemas: [{schema: 1}]", "1:20 'schema' must be a map"},
        {"pattern: 12", "1:10 'pattern' must be a string, not a number"},
        {"patternProperties: {[a-z]: {}}", "1:21 a key of 'patternProperties' must be a string"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_text log = read_yaml(cases[i][0]);
        bool one_line = strchr(log.data, '\n') == log.data + log.length - 1;
        CHECK(rx_text_starts_with(log, cases[i][1]) && one_line, "%s: %s", cases[i][0], log.data);
    }
}

RX_TEST(a_faulty_item_does_not_hide_the_others) {
    CHECK_TEXT(read_yaml("regexes: [{}, {pattern: a}]"),
               "1:11 this item has no 'pattern'\nregex /regexes/1/pattern a\n");
}
