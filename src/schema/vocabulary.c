#include "schema/vocabulary.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define ANY RX_TYPE_ANY
#define NUMBER RX_TYPE_NUMBER
#define STRING RX_TYPE_STRING
#define ARRAY RX_TYPE_ARRAY
#define OBJECT RX_TYPE_OBJECT

/* Sorted. "then" and "else" count as parts of "if", and the two counts as parts of "contains". */
static const rx_assertion_keyword assertions[] = {
    {"$dynamicRef", ANY, RX_DRAFT_2020, RX_HOLDS_DATA, true, false},
    {"$recursiveRef", ANY, RX_DRAFT_2019, RX_HOLDS_DATA, true, false},
    {"$ref", ANY, RX_DRAFT_4, RX_HOLDS_REFERENCE, true, false},
    {"additionalItems", ARRAY, RX_DRAFT_4, RX_HOLDS_SCHEMAS, false, true},
    {"additionalProperties", OBJECT, RX_DRAFT_4, RX_HOLDS_SCHEMAS, false, true},
    {"allOf", ANY, RX_DRAFT_4, RX_HOLDS_SCHEMAS, true, false},
    {"anyOf", ANY, RX_DRAFT_4, RX_HOLDS_SCHEMAS, true, true},
    {"const", ANY, RX_DRAFT_6, RX_HOLDS_DATA, false, true},
    {"contains", ARRAY, RX_DRAFT_6, RX_HOLDS_SCHEMAS, false, false},
    {"dependencies", OBJECT, RX_DRAFT_4, RX_HOLDS_MAP, true, false},
    {"dependentRequired", OBJECT, RX_DRAFT_2019, RX_HOLDS_DATA, false, false},
    {"dependentSchemas", OBJECT, RX_DRAFT_2019, RX_HOLDS_MAP, true, false},
    {"else", ANY, RX_DRAFT_7, RX_HOLDS_SCHEMAS, true, true},
    {"enum", ANY, RX_DRAFT_4, RX_HOLDS_DATA, false, true},
    {"exclusiveMaximum", NUMBER, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"exclusiveMinimum", NUMBER, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"format", STRING, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"if", ANY, RX_DRAFT_7, RX_HOLDS_SCHEMAS, true, false},
    {"items", ARRAY, RX_DRAFT_4, RX_HOLDS_SCHEMAS, false, true},
    {"maxContains", ARRAY, RX_DRAFT_2019, RX_HOLDS_DATA, false, true},
    {"maxItems", ARRAY, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"maxLength", STRING, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"maxProperties", OBJECT, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"maximum", NUMBER, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"minContains", ARRAY, RX_DRAFT_2019, RX_HOLDS_DATA, false, true},
    {"minItems", ARRAY, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"minLength", STRING, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"minProperties", OBJECT, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"minimum", NUMBER, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"multipleOf", NUMBER, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"not", ANY, RX_DRAFT_4, RX_HOLDS_SCHEMAS, true, false},
    {"oneOf", ANY, RX_DRAFT_4, RX_HOLDS_SCHEMAS, true, false},
    {"pattern", STRING, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
    {"patternProperties", OBJECT, RX_DRAFT_4, RX_HOLDS_MAP, false, false},
    {"prefixItems", ARRAY, RX_DRAFT_2019, RX_HOLDS_SCHEMAS, false, false},
    {"properties", OBJECT, RX_DRAFT_4, RX_HOLDS_MAP, false, true},
    {"propertyNames", OBJECT, RX_DRAFT_6, RX_HOLDS_SCHEMAS, false, false},
    {"required", OBJECT, RX_DRAFT_4, RX_HOLDS_DATA, false, true},
    {"then", ANY, RX_DRAFT_7, RX_HOLDS_SCHEMAS, true, true},
    {"type", ANY, RX_DRAFT_4, RX_HOLDS_DATA, false, true},
    {"unevaluatedItems", ARRAY, RX_DRAFT_2019, RX_HOLDS_SCHEMAS, false, false},
    {"unevaluatedProperties", OBJECT, RX_DRAFT_2019, RX_HOLDS_SCHEMAS, false, false},
    {"uniqueItems", ARRAY, RX_DRAFT_4, RX_HOLDS_DATA, false, false},
};

static const rx_string_format formats[] = {
    {"date", "2020-01-01", {10, 10}},
    {"date-time", "2020-01-01T00:00:00Z", {20, RX_UNBOUNDED}},
    {"duration", "P1D", {3, RX_UNBOUNDED}},
    {"email", "a@b.co", {3, RX_UNBOUNDED}},
    {"hostname", "a", {1, RX_UNBOUNDED}},
    {"idn-email", "a@b.co", {3, RX_UNBOUNDED}},
    {"idn-hostname", "a", {1, RX_UNBOUNDED}},
    {"ipv4", "1.1.1.1", {7, 15}},
    {"ipv6", "::1", {2, 45}},
    {"iri", "http://a.co", {2, RX_UNBOUNDED}},
    {"iri-reference", "a", {0, RX_UNBOUNDED}},
    {"json-pointer", "/a", {0, RX_UNBOUNDED}},
    {"regex", "a", {0, RX_UNBOUNDED}},
    {"relative-json-pointer", "0", {1, RX_UNBOUNDED}},
    {"time", "00:00:00Z", {9, RX_UNBOUNDED}},
    {"uri", "http://a.co", {2, RX_UNBOUNDED}},
    {"uri-reference", "a", {0, RX_UNBOUNDED}},
    {"uri-template", "a", {0, RX_UNBOUNDED}},
    {"uuid", "00000000-0000-4000-8000-000000000000", {36, 36}},
};

/* Both kinds of row open with their name. */
static int compare_with_row(const void *wanted, const void *row) {
    const rx_text *name = wanted;
    const char *known = *(const char *const *)row;
    int order = strncmp(name->data, known, name->length);
    return order ? order : (name->length > strlen(known)) - (name->length < strlen(known));
}

const rx_assertion_keyword *rx_find_assertion(rx_text name) {
    return bsearch(&name, assertions, RX_COUNT(assertions), sizeof *assertions, compare_with_row);
}

unsigned rx_assertion_number(const rx_assertion_keyword *keyword) {
    return (unsigned)(keyword - assertions);
}

const rx_string_format *rx_find_format(rx_text name) {
    return bsearch(&name, formats, RX_COUNT(formats), sizeof *formats, compare_with_row);
}

rx_types rx_types_named(rx_text name) {
    static const char *const names[] = {"null",   "boolean", "integer", "number",
                                        "string", "array",   "object"};
    for (unsigned i = 0; i < RX_COUNT(names); i++) {
        if (rx_text_is(name, names[i])) {
            return 1U << i == RX_TYPE_FRACTION ? RX_TYPE_NUMBER : 1U << i;
        }
    }
    return 0;
}

rx_types rx_declared_types(const rx_value *schema) {
    const rx_value *type = rx_value_get(schema, "type");
    rx_types types = type ? rx_types_named(rx_value_text(type)) : 0;
    for (size_t i = 0; rx_value_is(type, RX_VALUE_LIST) && i < rx_value_count(type); i++) {
        rx_types named = rx_types_named(rx_value_text(rx_value_at(type, i)));
        types |= named ? named : ANY;
    }
    return types ? types : ANY;
}

rx_types rx_type_of(const rx_value *instance) {
    static const rx_types types[] = {[RX_VALUE_NULL] = RX_TYPE_NULL,
                                     [RX_VALUE_BOOLEAN] = RX_TYPE_BOOLEAN,
                                     [RX_VALUE_NUMBER] = RX_TYPE_FRACTION,
                                     [RX_VALUE_STRING] = STRING,
                                     [RX_VALUE_LIST] = ARRAY,
                                     [RX_VALUE_MAP] = OBJECT,
                                     [RX_VALUE_UNKNOWN] = ANY};
    double number = 0;
    return rx_value_number(instance, &number) && rx_is_whole_number(number)
               ? RX_TYPE_INTEGER
               : types[rx_value_kind_of(instance)];
}

rx_draft_number rx_draft_of(const rx_value *root) {
    static const char *const names[] = {
        "http://json-schema.org/draft-04/schema", "http://json-schema.org/draft-06/schema",
        "http://json-schema.org/draft-07/schema", "https://json-schema.org/draft/2019-09/schema"};
    const rx_value *declared = rx_value_get(root, "$schema");
    rx_text name = declared ? rx_value_text(declared) : rx_text_of("");
    name.length -= rx_text_ends_with(name, "#");
    unsigned draft = 0;
    while (draft < RX_COUNT(names) && !rx_text_is(name, names[draft])) {
        draft++;
    }
    return (rx_draft_number)draft;
}

bool rx_allows_anything(const rx_value *schema) {
    for (size_t i = 0; rx_value_is(schema, RX_VALUE_MAP) && i < rx_value_count(schema); i++) {
        if (rx_find_assertion(rx_value_text(rx_value_key_at(schema, i)))) {
            return false;
        }
    }
    return rx_value_is(schema, RX_VALUE_MAP) || rx_value_is_true(schema);
}

static bool all_allow_anything(const rx_value *holder) {
    for (size_t i = 0; i < rx_value_count(holder); i++) {
        if (!rx_allows_anything(rx_value_at(holder, i))) {
            return false;
        }
    }
    return true;
}

bool rx_asserts_nothing(const rx_value *schema, const rx_assertion_keyword *keyword) {
    rx_text name = rx_text_of(keyword->name);
    const rx_value *value = rx_value_get(schema, keyword->name);
    double number = 1;
    if (RX_TEXT_IS_ANY(name, "then", "else", "minContains", "maxContains") ||
        (rx_text_is(name, "if") && !rx_value_get(schema, "then") &&
         !rx_value_get(schema, "else")) ||
        (rx_text_is(name, "additionalItems") &&
         !rx_value_is(rx_value_get(schema, "items"), RX_VALUE_LIST))) {
        return true;
    }
    if (RX_TEXT_IS_ANY(name, "minLength", "minItems", "minProperties")) {
        return rx_value_number(value, &number) && number <= 0;
    }
    if (RX_TEXT_IS_ANY(name, "uniqueItems", "exclusiveMinimum", "exclusiveMaximum")) {
        return rx_value_is(value, RX_VALUE_BOOLEAN) && !rx_value_is_true(value);
    }
    if (RX_TEXT_IS_ANY(name, "required", "dependentRequired")) {
        return rx_value_count(value) == 0 && !rx_value_is(value, RX_VALUE_UNKNOWN);
    }
    if (rx_text_is(name, "format")) {
        return !rx_find_format(rx_value_text(value));
    }
    if (rx_text_is(name, "propertyNames")) {
        return rx_allows_anything(value) ||
               (rx_value_count(value) == 1 && rx_declared_types(value) == STRING);
    }
    if (keyword->content == RX_HOLDS_MAP ||
        (RX_TEXT_IS_ANY(name, "allOf", "items", "prefixItems") &&
         rx_value_is(value, RX_VALUE_LIST))) {
        return !rx_value_is(value, RX_VALUE_UNKNOWN) && all_allow_anything(value);
    }
    return keyword->content == RX_HOLDS_SCHEMAS && !RX_TEXT_IS_ANY(name, "not", "if", "contains") &&
           rx_allows_anything(value);
}
