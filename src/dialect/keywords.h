/* The keywords of JSON Schema, from draft 3 to 2020-12: the one table of them. */
#ifndef RX_DIALECT_KEYWORDS_H
#define RX_DIALECT_KEYWORDS_H

#include "base/text.h"

typedef enum {
    RX_TYPE_NONE = 0,
    RX_TYPE_NULL = 1 << 0,
    RX_TYPE_BOOLEAN = 1 << 1,
    RX_TYPE_INTEGER = 1 << 2,
    RX_TYPE_FRACTION = 1 << 3,
    RX_TYPE_STRING = 1 << 4,
    RX_TYPE_ARRAY = 1 << 5,
    RX_TYPE_OBJECT = 1 << 6,
    RX_TYPE_NUMBER = RX_TYPE_INTEGER | RX_TYPE_FRACTION,
    RX_TYPE_ANY = (1 << 7) - 1,
} rx_type;

/* A bit for each rx_type. */
typedef unsigned rx_types;

/* In the order of those bits. */
enum { RX_TYPE_NAME_COUNT = 7 };
extern const char *const rx_type_names[RX_TYPE_NAME_COUNT];
/* 0 for a name that is no type. */
rx_types rx_types_named(rx_text name);

typedef enum { RX_DRAFT_4, RX_DRAFT_6, RX_DRAFT_7, RX_DRAFT_2019, RX_DRAFT_2020 } rx_draft_number;

typedef enum {
    RX_KEYWORD_UNKNOWN,
    RX_KEYWORD_ANNOTATION, /* holds data, and is common in other kinds of document too */
    RX_KEYWORD_ASSERTION,  /* holds data */
    RX_KEYWORD_REFERENCE,
    /* These hold a schema or a list of them. */
    RX_KEYWORD_IN_PLACE, /* for the same instance */
    RX_KEYWORD_CHILD,    /* for its items or property values */
    RX_KEYWORD_PROPERTY_NAMES,
    /* These hold a map of schemas. */
    RX_KEYWORD_DEPENDENCIES,
    RX_KEYWORD_PROPERTIES,
    RX_KEYWORD_PATTERN_PROPERTIES,
    RX_KEYWORD_DEFINITIONS,
} rx_keyword_kind;

/* Sorted by name, with the fields of rx_keyword_info. In draft 3, "type" and "disallow" may list
 * schemas. */
#define RX_KEYWORD_TABLE(X)                                                                        \
    X(ANCHOR, "$anchor", ASSERTION, NONE, 4, false)                                                \
    X(COMMENT, "$comment", ANNOTATION, NONE, 4, false)                                             \
    X(DEFS, "$defs", DEFINITIONS, NONE, 4, false)                                                  \
    X(DYNAMIC_ANCHOR, "$dynamicAnchor", ASSERTION, NONE, 4, false)                                 \
    X(DYNAMIC_REF, "$dynamicRef", REFERENCE, ANY, 2020, false)                                     \
    X(ID, "$id", ASSERTION, NONE, 4, false)                                                        \
    X(RECURSIVE_ANCHOR, "$recursiveAnchor", ASSERTION, NONE, 4, false)                             \
    X(RECURSIVE_REF, "$recursiveRef", REFERENCE, ANY, 2019, false)                                 \
    X(REF, "$ref", REFERENCE, ANY, 4, false)                                                       \
    X(SCHEMA, "$schema", ASSERTION, NONE, 4, false)                                                \
    X(VOCABULARY, "$vocabulary", ASSERTION, NONE, 4, false)                                        \
    X(ADDITIONAL_ITEMS, "additionalItems", CHILD, ARRAY, 4, true)                                  \
    X(ADDITIONAL_PROPERTIES, "additionalProperties", CHILD, OBJECT, 4, true)                       \
    X(ALL_OF, "allOf", IN_PLACE, ANY, 4, false)                                                    \
    X(ANY_OF, "anyOf", IN_PLACE, ANY, 4, true)                                                     \
    X(CONST, "const", ASSERTION, ANY, 6, true)                                                     \
    X(CONTAINS, "contains", CHILD, ARRAY, 6, false)                                                \
    X(CONTENT_ENCODING, "contentEncoding", ANNOTATION, NONE, 4, false)                             \
    X(CONTENT_MEDIA_TYPE, "contentMediaType", ANNOTATION, NONE, 4, false)                          \
    X(CONTENT_SCHEMA, "contentSchema", CHILD, NONE, 4, false)                                      \
    X(DEFAULT, "default", ANNOTATION, NONE, 4, false)                                              \
    X(DEFINITIONS, "definitions", DEFINITIONS, NONE, 4, false)                                     \
    X(DEPENDENCIES, "dependencies", DEPENDENCIES, OBJECT, 4, false)                                \
    X(DEPENDENT_REQUIRED, "dependentRequired", ASSERTION, OBJECT, 2019, false)                     \
    X(DEPENDENT_SCHEMAS, "dependentSchemas", DEPENDENCIES, OBJECT, 2019, false)                    \
    X(DEPRECATED, "deprecated", ANNOTATION, NONE, 4, false)                                        \
    X(DESCRIPTION, "description", ANNOTATION, NONE, 4, false)                                      \
    X(DISALLOW, "disallow", IN_PLACE, NONE, 4, false)                                              \
    X(DIVISIBLE_BY, "divisibleBy", ASSERTION, NONE, 4, false)                                      \
    X(ELSE, "else", IN_PLACE, ANY, 7, true)                                                        \
    X(ENUM, "enum", ASSERTION, ANY, 4, true)                                                       \
    X(EXAMPLE, "example", ANNOTATION, NONE, 4, false)                                              \
    X(EXAMPLES, "examples", ANNOTATION, NONE, 4, false)                                            \
    X(EXCLUSIVE_MAXIMUM, "exclusiveMaximum", ASSERTION, NUMBER, 4, false)                          \
    X(EXCLUSIVE_MINIMUM, "exclusiveMinimum", ASSERTION, NUMBER, 4, false)                          \
    X(EXTENDS, "extends", IN_PLACE, NONE, 4, false)                                                \
    X(FORMAT, "format", ANNOTATION, STRING, 4, false)                                              \
    X(LEGACY_ID, "id", ANNOTATION, NONE, 4, false)                                                 \
    X(IF, "if", IN_PLACE, ANY, 7, false)                                                           \
    X(ITEMS, "items", CHILD, ARRAY, 4, true)                                                       \
    X(MAX_CONTAINS, "maxContains", ASSERTION, ARRAY, 2019, true)                                   \
    X(MAX_ITEMS, "maxItems", ASSERTION, ARRAY, 4, false)                                           \
    X(MAX_LENGTH, "maxLength", ASSERTION, STRING, 4, false)                                        \
    X(MAX_PROPERTIES, "maxProperties", ASSERTION, OBJECT, 4, false)                                \
    X(MAXIMUM, "maximum", ASSERTION, NUMBER, 4, false)                                             \
    X(MIN_CONTAINS, "minContains", ASSERTION, ARRAY, 2019, true)                                   \
    X(MIN_ITEMS, "minItems", ASSERTION, ARRAY, 4, false)                                           \
    X(MIN_LENGTH, "minLength", ASSERTION, STRING, 4, false)                                        \
    X(MIN_PROPERTIES, "minProperties", ASSERTION, OBJECT, 4, false)                                \
    X(MINIMUM, "minimum", ASSERTION, NUMBER, 4, false)                                             \
    X(MULTIPLE_OF, "multipleOf", ASSERTION, NUMBER, 4, false)                                      \
    X(NOT, "not", IN_PLACE, ANY, 4, false)                                                         \
    X(NULLABLE, "nullable", ANNOTATION, NONE, 4, false)                                            \
    X(ONE_OF, "oneOf", IN_PLACE, ANY, 4, false)                                                    \
    X(PATTERN, "pattern", ASSERTION, STRING, 4, false)                                             \
    X(PATTERN_PROPERTIES, "patternProperties", PATTERN_PROPERTIES, OBJECT, 4, false)               \
    X(PREFIX_ITEMS, "prefixItems", CHILD, ARRAY, 2019, false)                                      \
    X(PROPERTIES, "properties", PROPERTIES, OBJECT, 4, true)                                       \
    X(PROPERTY_NAMES, "propertyNames", PROPERTY_NAMES, OBJECT, 6, false)                           \
    X(READ_ONLY, "readOnly", ANNOTATION, NONE, 4, false)                                           \
    X(REQUIRED, "required", ANNOTATION, OBJECT, 4, true)                                           \
    X(THEN, "then", IN_PLACE, ANY, 7, true)                                                        \
    X(TITLE, "title", ANNOTATION, NONE, 4, false)                                                  \
    X(TYPE, "type", IN_PLACE, ANY, 4, true)                                                        \
    X(UNEVALUATED_ITEMS, "unevaluatedItems", CHILD, ARRAY, 2019, false)                            \
    X(UNEVALUATED_PROPERTIES, "unevaluatedProperties", CHILD, OBJECT, 2019, false)                 \
    X(UNIQUE_ITEMS, "uniqueItems", ASSERTION, ARRAY, 4, false)                                     \
    X(WRITE_ONLY, "writeOnly", ANNOTATION, NONE, 4, false)

#define RX_KEYWORD_ID(id, ...) RX_KW_##id,
typedef enum { RX_KW_NONE, RX_KEYWORD_TABLE(RX_KEYWORD_ID) RX_KW_COUNT } rx_keyword;

typedef struct {
    const char *name;
    rx_keyword_kind kind;
    rx_types types; /* of the instances that it can make invalid; none unless it is an assertion */
    rx_draft_number since;
    bool is_structure; /* too plain to be listed where it is enforced */
} rx_keyword_info;

extern const rx_keyword_info rx_keywords[RX_KW_COUNT];

/* RX_KW_NONE if there is none. */
rx_keyword rx_keyword_named(rx_text name);
rx_text rx_keyword_name(rx_keyword keyword);
rx_keyword_kind rx_keyword_kind_of(rx_text name);
/* Whether its value is one schema, or a list or map of them. */
static inline bool rx_holds_schemas(rx_keyword keyword) {
    return rx_keywords[keyword].kind >= RX_KEYWORD_IN_PLACE && keyword != RX_KW_TYPE;
}
static inline bool rx_holds_map(rx_keyword keyword) {
    return rx_keywords[keyword].kind >= RX_KEYWORD_DEPENDENCIES;
}
/* Whether the schemas that it holds or refers to describe the same instance. */
static inline bool rx_is_in_place(rx_keyword keyword) {
    rx_keyword_kind kind = rx_keywords[keyword].kind;
    return kind == RX_KEYWORD_REFERENCE || kind == RX_KEYWORD_DEPENDENCIES ||
           (kind == RX_KEYWORD_IN_PLACE && keyword != RX_KW_TYPE);
}
/* Whether the keyword speaks of the value, or leads to a schema that does, in any draft. */
bool rx_is_constraining(rx_keyword keyword);

/* `keywords` ends with RX_KW_NONE. */
static inline bool rx_keyword_is_among(rx_keyword keyword, const rx_keyword *keywords) {
    while (*keywords && *keywords != keyword) {
        keywords++;
    }
    return *keywords;
}
#define RX_KEYWORD_IS_ANY(keyword, ...)                                                            \
    rx_keyword_is_among(keyword, (const rx_keyword[]){__VA_ARGS__, RX_KW_NONE})

#endif
