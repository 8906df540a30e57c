/* The keywords of JSON Schema, from draft 3 to 2020-12. */
#ifndef RX_SCHEMA_KEYWORDS_H
#define RX_SCHEMA_KEYWORDS_H

#include "document/value.h"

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

rx_keyword_kind rx_keyword_kind_of(rx_text name);

#endif
