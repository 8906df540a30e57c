/* A loaded profile: its readers, and what it does with a pattern in each context. */
#ifndef RX_DIALECT_PROFILE_H
#define RX_DIALECT_PROFILE_H

#include "dialect/context.h"
#include "dialect/reader.h"
#include "dialect/registry.h"

/* How the matched text relates to the JSON string that holds a value. */
typedef enum {
    RX_JSON_VALUE,    /* the pattern describes the value, which is then escaped */
    RX_JSON_RAW,      /* it describes the text between the quotes */
    RX_JSON_RAW_SAFE, /* likewise, without the characters that need an escape */
} rx_json_mode;

/* What decides the language of a pattern once it is parsed. */
typedef struct {
    bool search;
    bool leftmost_first, stops_after_match;
    rx_json_mode json;
    bool ungrouped;
    uint32_t max_safe_count; /* larger repeats escape RX_JSON_RAW_SAFE; 0 for none */
    bool repeats_in_place;
    bool leaks_quotes, escapes_delete;
} rx_semantics;

/* One way of handling a pattern. A context tries its list of them until one takes the pattern. */
typedef struct {
    const char *reader_name;
    const rx_reader *reader;
    rx_semantics semantics;
    enum { RX_HANDLE_ENFORCE, RX_HANDLE_REJECT, RX_HANDLE_DROP } action;
    bool strips_anchors;
    enum { RX_ANCHORS_ANYWHERE, RX_ANCHORS_AT_EDGES, RX_ANCHORS_NOT_FIRST } anchors;
    bool rejects_unicode_boundaries, rejects_empty, rejects_dead_ends;
    uint32_t max_unrolled;
} rx_handling;

typedef RX_VECTOR(rx_handling) rx_handlings;

struct rx_dialect {
    rx_dialect_info info;
    RX_VECTOR(rx_reader *) readers;
    rx_handlings contexts[RX_CONTEXT_COUNT];
    rx_strings hiding_keywords, hiding_formats, hidden_by_pattern;
};

/* Never empty: a key context that the profile leaves out is handled like `schema`. */
static inline const rx_handlings *rx_dialect_handlings(const rx_dialect *dialect,
                                                       rx_context context) {
    return &dialect->contexts[dialect->contexts[context].count ? context : RX_CONTEXT_SCHEMA];
}

#endif
