/* What JSON Schema itself says of its assertions, types and formats. */
#ifndef RX_SCHEMA_VOCABULARY_H
#define RX_SCHEMA_VOCABULARY_H

#include "regex/syntax/ast.h"
#include "schema/graph.h"

rx_types rx_type_of(const rx_value *instance);

/* Its `const`, where the draft has that keyword; NULL if none. */
const rx_value *rx_constant_of(const rx_schema *schema);
/* Whether that keyword of `schema` lets every instance pass, as "minLength": 0 does. */
bool rx_asserts_nothing(const rx_schema *schema, rx_keyword keyword);
/* Whether `schema` is true, or an object without assertions. */
bool rx_allows_anything(const rx_schema *schema);

typedef struct {
    const char *name, *example;
    rx_width lengths;  /* of every valid text */
    const char *shape; /* an ECMAScript pattern that every valid text matches; may be NULL */
    const char *sure;  /* one that only valid texts match */
    bool is_exact;     /* and all of them do */
} rx_string_format;

/* A text that none of the standard's formats allows, whatever follows it. */
#define RX_NO_FORMAT "{ ("

/* NULL unless it is one of the standard's. */
const rx_string_format *rx_find_format(rx_text name);

#endif
