#include "schema/keywords.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    const char *name;
    rx_keyword_kind kind;
} keyword;

/* Sorted. In draft 3, "type" and "disallow" may list schemas. */
static const keyword keywords[] = {
    {"$anchor", RX_KEYWORD_ASSERTION},
    {"$comment", RX_KEYWORD_ANNOTATION},
    {"$defs", RX_KEYWORD_DEFINITIONS},
    {"$dynamicAnchor", RX_KEYWORD_ASSERTION},
    {"$dynamicRef", RX_KEYWORD_REFERENCE},
    {"$id", RX_KEYWORD_ASSERTION},
    {"$recursiveAnchor", RX_KEYWORD_ASSERTION},
    {"$recursiveRef", RX_KEYWORD_REFERENCE},
    {"$ref", RX_KEYWORD_REFERENCE},
    {"$schema", RX_KEYWORD_ASSERTION},
    {"$vocabulary", RX_KEYWORD_ASSERTION},
    {"additionalItems", RX_KEYWORD_CHILD},
    {"additionalProperties", RX_KEYWORD_CHILD},
    {"allOf", RX_KEYWORD_IN_PLACE},
    {"anyOf", RX_KEYWORD_IN_PLACE},
    {"const", RX_KEYWORD_ASSERTION},
    {"contains", RX_KEYWORD_CHILD},
    {"contentEncoding", RX_KEYWORD_ANNOTATION},
    {"contentMediaType", RX_KEYWORD_ANNOTATION},
    {"contentSchema", RX_KEYWORD_CHILD},
    {"default", RX_KEYWORD_ANNOTATION},
    {"definitions", RX_KEYWORD_DEFINITIONS},
    {"dependencies", RX_KEYWORD_DEPENDENCIES},
    {"dependentRequired", RX_KEYWORD_ASSERTION},
    {"dependentSchemas", RX_KEYWORD_DEPENDENCIES},
    {"deprecated", RX_KEYWORD_ANNOTATION},
    {"description", RX_KEYWORD_ANNOTATION},
    {"disallow", RX_KEYWORD_IN_PLACE},
    {"divisibleBy", RX_KEYWORD_ASSERTION},
    {"else", RX_KEYWORD_IN_PLACE},
    {"enum", RX_KEYWORD_ASSERTION},
    {"example", RX_KEYWORD_ANNOTATION},
    {"examples", RX_KEYWORD_ANNOTATION},
    {"exclusiveMaximum", RX_KEYWORD_ASSERTION},
    {"exclusiveMinimum", RX_KEYWORD_ASSERTION},
    {"extends", RX_KEYWORD_IN_PLACE},
    {"format", RX_KEYWORD_ANNOTATION},
    {"id", RX_KEYWORD_ANNOTATION},
    {"if", RX_KEYWORD_IN_PLACE},
    {"items", RX_KEYWORD_CHILD},
    {"maxContains", RX_KEYWORD_ASSERTION},
    {"maxItems", RX_KEYWORD_ASSERTION},
    {"maxLength", RX_KEYWORD_ASSERTION},
    {"maxProperties", RX_KEYWORD_ASSERTION},
    {"maximum", RX_KEYWORD_ASSERTION},
    {"minContains", RX_KEYWORD_ASSERTION},
    {"minItems", RX_KEYWORD_ASSERTION},
    {"minLength", RX_KEYWORD_ASSERTION},
    {"minProperties", RX_KEYWORD_ASSERTION},
    {"minimum", RX_KEYWORD_ASSERTION},
    {"multipleOf", RX_KEYWORD_ASSERTION},
    {"not", RX_KEYWORD_IN_PLACE},
    {"nullable", RX_KEYWORD_ANNOTATION},
    {"oneOf", RX_KEYWORD_IN_PLACE},
    {"pattern", RX_KEYWORD_ASSERTION},
    {"patternProperties", RX_KEYWORD_PATTERN_PROPERTIES},
    {"prefixItems", RX_KEYWORD_CHILD},
    {"properties", RX_KEYWORD_PROPERTIES},
    {"propertyNames", RX_KEYWORD_PROPERTY_NAMES},
    {"readOnly", RX_KEYWORD_ANNOTATION},
    {"required", RX_KEYWORD_ANNOTATION},
    {"then", RX_KEYWORD_IN_PLACE},
    {"title", RX_KEYWORD_ANNOTATION},
    {"type", RX_KEYWORD_IN_PLACE},
    {"unevaluatedItems", RX_KEYWORD_CHILD},
    {"unevaluatedProperties", RX_KEYWORD_CHILD},
    {"uniqueItems", RX_KEYWORD_ASSERTION},
    {"writeOnly", RX_KEYWORD_ANNOTATION},
};

static int compare_with_keyword(const void *wanted, const void *candidate) {
    const rx_text *name = wanted;
    const char *known = ((const keyword *)candidate)->name;
    size_t length = strlen(known);
    int order = memcmp(name->data, known, name->length < length ? name->length : length);
    return order ? order : (name->length > length) - (name->length < length);
}

rx_keyword_kind rx_keyword_kind_of(rx_text name) {
    const keyword *found =
        bsearch(&name, keywords, RX_COUNT(keywords), sizeof *keywords, compare_with_keyword);
    return found ? found->kind : RX_KEYWORD_UNKNOWN;
}
