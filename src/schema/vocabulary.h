/* What JSON Schema itself says of its assertions, types and formats. */
#ifndef RX_SCHEMA_VOCABULARY_H
#define RX_SCHEMA_VOCABULARY_H

#include "document/value.h"
#include "regex/syntax/ast.h"

typedef enum {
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

/* 0 for a name that is no type. */
rx_types rx_types_named(rx_text name);
/* Those that the `type` of `schema` allows; all if it has none, or one that is not understood. */
rx_types rx_declared_types(const rx_value *schema);
rx_types rx_type_of(const rx_value *instance);

typedef enum { RX_DRAFT_4, RX_DRAFT_6, RX_DRAFT_7, RX_DRAFT_2019, RX_DRAFT_2020 } rx_draft_number;

/* The newest, unless the `$schema` of `root` names another. */
rx_draft_number rx_draft_of(const rx_value *root);

typedef enum {
    RX_HOLDS_DATA,
    RX_HOLDS_SCHEMAS, /* one, or a list */
    RX_HOLDS_MAP,     /* of schemas */
    RX_HOLDS_REFERENCE,
} rx_keyword_content;

/* A keyword that can make an instance invalid. */
typedef struct {
    const char *name;
    rx_types types; /* of the instances that it says something about */
    rx_draft_number since;
    rx_keyword_content content;
    bool is_in_place;  /* its schemas describe the same instance */
    bool is_structure; /* too plain to be listed where it is enforced */
} rx_assertion_keyword;

/* NULL for any other keyword. */
const rx_assertion_keyword *rx_find_assertion(rx_text name);
/* A small number that no other keyword has. */
unsigned rx_assertion_number(const rx_assertion_keyword *keyword);
/* Whether that keyword of `schema` lets every instance pass, as "minLength": 0 does. */
bool rx_asserts_nothing(const rx_value *schema, const rx_assertion_keyword *keyword);
/* Whether `schema` is true, or an object without assertions. */
bool rx_allows_anything(const rx_value *schema);

typedef struct {
    const char *name, *example;
    rx_width lengths; /* of every valid text */
} rx_string_format;

/* A text that none of the standard's formats allows, whatever follows it. */
#define RX_NO_FORMAT "{ ("

/* NULL unless it is one of the standard's. */
const rx_string_format *rx_find_format(rx_text name);

#endif
