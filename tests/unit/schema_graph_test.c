#include "base/memory.h"
#include "document/document.h"
#include "schema/graph.h"
#include "schema/uri.h"
#include "unit/unit.h"

#define DRAFT_4 "$schema: 'http://json-schema.org/draft-04/schema#', "
#define DRAFT_7 "$schema: 'http://json-schema.org/draft-07/schema#', "

static const rx_schema *root_of(const char *yaml) {
    const rx_value *root = rx_read_yaml(test_arena, rx_text_of(yaml)).roots.items[0];
    return rx_schema_for(rx_index_schemas(test_arena, root), root);
}

RX_TEST(every_keyword_is_found_by_its_name) {
    for (rx_keyword keyword = RX_KW_NONE; keyword < RX_KW_COUNT; keyword++) {
        CHECK(rx_keyword_named(rx_keyword_name(keyword)) == keyword, "%s",
              rx_keywords[keyword].name);
    }
    CHECK(!rx_keyword_named((rx_text){"type\0", 5}) && !rx_keyword_named(rx_text_of("é")), "none");
}

RX_TEST(of_repeated_keys_the_last_counts) {
    rx_text json = rx_text_of("{\"minimum\": 1, \"x\": 0, \"type\": \"null\", \"minimum\": 2}");
    const rx_value *root = rx_read_json(test_arena, json).roots.items[0];
    const rx_schema *schema = rx_schema_for(rx_index_schemas(test_arena, root), root);
    CHECK(schema->count == 2 && schema->members[0].keyword == RX_KW_TYPE, "%u", schema->count);
    CHECK_TEXT(rx_value_text(rx_schema_get(schema, RX_KW_MINIMUM)), "2");
}

RX_TEST(a_reference_and_a_keyword_lead_to_one_node) {
    const rx_schema *root = root_of("{anyOf: [{$ref: '#'}, {$ref: '#/anyOf/0'}]}");
    const rx_schema *first = rx_schema_at(root, RX_KW_ANY_OF, 0);
    CHECK(rx_schema_target(first) == root, "the root");
    CHECK(rx_schema_target(rx_schema_at(root, RX_KW_ANY_OF, 1)) == first, "a branch");
}

/* By section 5.2 of RFC 3986. */
RX_TEST(relative_uris_are_resolved) {
    static const char *const cases[][3] = {{"http://h/a/b?q", "c", "http://h/a/c"},
                                           {"http://h/a/b?q", "", "http://h/a/b?q"},
                                           {"http://h/a/b?q", "?r#f", "http://h/a/b?r"},
                                           {"http://h/a/b", "/c/./d/../e", "http://h/c/e"},
                                           {"http://h/a/b", "../../../c", "http://h/c"},
                                           {"http://h/a/b", ".", "http://h/a/"},
                                           {"http://h/a/b/c", "..", "http://h/a/"},
                                           {"http://h/a/b", "..c/d.", "http://h/a/..c/d."},
                                           {"http://h/a/b", "c?x/../y", "http://h/a/c?x/../y"},
                                           {"http://h/a/b", "//i", "http://i"},
                                           {"http://h", "c", "http://h/c"},
                                           {"http://h/a", "./b:c", "http://h/b:c"},
                                           {"http://h/a", "urn:x:y#f", "urn:x:y"},
                                           {"urn:x:y", "#f", "urn:x:y"}};
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(rx_uri_resolve(test_arena, rx_text_of(cases[i][0]), rx_text_of(cases[i][1])),
                   cases[i][2]);
    }
}

/* The schema under "not" refers to the pointer beside it, or to nothing. */
RX_TEST(references_lead_where_the_specification_says) {
    static const char *const cases[][2] = {
        {"{not: {$ref: '#/$defs/a~1b~01%20%25'}, $defs: {'a/b~1 %': {}}}", "/$defs/a~1b~01 %"},
        {"{not: {$ref: '#/$defs%2Fs'}, $defs: {s: {}}}", "/$defs/s"},
        {"{not: {$ref: '#/anyOf/1'}, anyOf: [{}, {}]}", "/anyOf/1"},
        {"{not: {$ref: '#/anyOf/01'}, anyOf: [{}, {}]}", NULL},
        {"{not: {$id: in, $ref: '#/$defs/s', $defs: {s: {}}}, $defs: {s: {}}}", "/not/$defs/s"},
        {"{not: {$id: in, $ref: '#/$defs/s'}, $defs: {s: {}}}", NULL},
        {"{not: {$id: in, $ref: '#'}}", "/not"},
        {"{not: {$id: a/in, $ref: '../r#/$defs/s'}, $id: 'http://h/r', $defs: {s: {}}}",
         "/$defs/s"},
        {"{not: {$ref: ../c/in}, $id: 'http://h/a/r', $defs: {x: {$id: /c/in}, y: {$id: /d/in}}}",
         "/$defs/x"},
        {"{not: {$ref: in}, $id: 'http://h/a/r', $defs: {x: {$id: /c/in}}}", NULL},
        {"{not: {$ref: a/b}, $defs: {x: {$id: a/, items: {$id: b}}}}", "/$defs/x/items"},
        {"{not: {$ref: '#h'}, $defs: {x: {$id: in, items: {$anchor: h}}}}", NULL},
        {"{not: {$ref: 'in#h'}, $defs: {x: {$id: in, items: {$anchor: h}}, y: {$anchor: h}}}",
         "/$defs/x/items"},
        {"{not: {$ref: '#h'}, items: {$dynamicAnchor: h}}", "/items"},
        {"{not: {$ref: '#h'}, const: {$anchor: h}, unknown: {$anchor: h}}", NULL},
        {"{$schema: 'https://json-schema.org/draft/2020-12/schema', not: {$ref: '#h'}, "
         "items: {$id: '#h'}}",
         NULL},
        {"{" DRAFT_7 "not: {$ref: '#h'}, items: {$id: '#h'}}", "/items"},
        {"{" DRAFT_7 "not: {$ref: '#h'}, items: {$anchor: h}}", NULL},
        {"{" DRAFT_7 "not: {$id: in, $ref: '#/items'}, items: {}}", "/items"},
        {"{" DRAFT_4 "not: {$ref: in}, items: {id: in}}", "/items"},
        {"{" DRAFT_4 "not: {$ref: in}, items: {$id: in}}", NULL},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        const rx_schema *root = root_of(cases[i][0]);
        rx_link link = rx_schema_link(rx_schema_child(root, RX_KW_NOT), RX_KW_REF);
        if (CHECK(!link.schema == !cases[i][1], "%s", cases[i][0]) && link.schema) {
            CHECK_TEXT(link.pointer, cases[i][1]);
            CHECK(link.schema->value == rx_value_at_pointer(&root->resource->graph->lookup,
                                                            root->value, link.pointer),
                  "%s", cases[i][0]);
        }
    }
}

RX_TEST(a_resource_has_its_own_draft) {
    const rx_schema *root = root_of("{$ref: '#/not', not: {" DRAFT_7 "$id: in, not: {$ref: '#'}}}");
    const rx_schema *inner = rx_schema_child(rx_schema_target(root), RX_KW_NOT);
    CHECK(!rx_schema_is_only_reference(root) && rx_schema_is_only_reference(inner), "siblings");
    CHECK(rx_schema_target(inner) == rx_schema_target(root), "its own root");
}

RX_TEST(schemas_that_share_a_document_find_one_another) {
    const rx_schema *root =
        root_of("{components: {a: {$id: a, $ref: '#/components/b'}, b: {$ref: a}}}");
    const rx_schema *a = rx_resolve(root->resource, rx_text_of("#/components/a")).schema;
    CHECK(a && rx_schema_target(a) != a && rx_schema_target(rx_schema_target(a)) == a, "a cycle");
}
