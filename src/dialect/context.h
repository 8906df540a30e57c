/* The places where a pattern can stand. One pattern behaves differently in each. */
#ifndef RX_DIALECT_CONTEXT_H
#define RX_DIALECT_CONTEXT_H

#include "base/text.h"

typedef enum {
    RX_CONTEXT_REGEX,
    RX_CONTEXT_SCHEMA,
    /* Users know these two as the one context "key", but backends treat them differently. */
    RX_CONTEXT_PATTERN_PROPERTIES,
    RX_CONTEXT_PROPERTY_NAMES,
    RX_CONTEXT_TERMINAL, /* between slashes in a Lark grammar */
    RX_CONTEXT_COUNT,
} rx_context;

/* Whether the pattern is about a JSON string, and not about the text that is emitted. */
static inline bool rx_context_is_json(rx_context context) {
    return context != RX_CONTEXT_REGEX && context != RX_CONTEXT_TERMINAL;
}

/* "regex", "schema", "key" or "terminal". */
const char *rx_context_name(rx_context context);
/* The schema keyword of a key context; NULL for the others. */
const char *rx_context_keyword(rx_context context);
/* Reads a name as users write it; "key" is patternProperties. */
bool rx_context_from_name(rx_text name, rx_context *context);
/* The dialect that a pattern in `context` is written in unless the user says otherwise. */
const char *rx_context_default_source(rx_context context);

#endif
