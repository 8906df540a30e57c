/* What a dialect does with a pattern in one context. */
#ifndef RX_DIALECT_HANDLING_H
#define RX_DIALECT_HANDLING_H

#include "dialect/evidence.h"
#include "dialect/reader.h"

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
    bool omits_quotes; /* RX_JSON_RAW takes no quote and no backslash */
    bool ungrouped, runs_into_value;
    bool skips_leading_spaces;
    uint32_t max_spaces;     /* in a row; 0 for any number */
    uint32_t max_safe_count; /* larger repeats escape RX_JSON_RAW_SAFE; 0 for none */
    bool stays_safe;         /* they do not, but are still not unrolled */
    bool repeats_in_place;
    bool leaks_quotes, escapes_delete;
    bool cuts_after_escapes;
    bool determinizes;    /* the whole automaton is built in advance, as under leftmost_first */
    uint32_t slow_states; /* past these, compiling takes seconds; 0 for no such number */
    uint32_t slow_token_states; /* the same for those that each token of a model is led through */
    /* Past these, the backend may give up while generating: see tracked_counts.c. 0 for any. */
    uint32_t max_restarted_count, max_restarted_wide_count;
    uint32_t max_scattered_count, max_scattered_wide_count;
    uint32_t max_dot_count;
    const char *end_token; /* its name, if the pattern can match that as text; else NULL */
} rx_semantics;

static inline rx_faults rx_semantics_faults(const rx_semantics *semantics) {
    return rx_fault_if(semantics->skips_leading_spaces || semantics->max_spaces, RX_FAULT_SPACES) |
           rx_fault_if(semantics->cuts_after_escapes, RX_FAULT_CUT) |
           rx_fault_if(semantics->leaks_quotes, RX_FAULT_QUOTE_LEAK) |
           rx_fault_if(semantics->repeats_in_place, RX_FAULT_REPEATS_IN_PLACE) |
           rx_fault_if(semantics->runs_into_value, RX_FAULT_PASTED_KEYS);
}

/* One way of handling a pattern. A context tries its list of them until one takes the pattern. */
typedef struct {
    const char *reader_name;
    const rx_reader *reader;
    const char *for_flag; /* if not NULL, it alone has the patterns that start with this flag */
    const struct rx_dialect *author; /* of a backend: the default source of the context */
    rx_semantics semantics;
    enum { RX_HANDLE_ENFORCE, RX_HANDLE_REJECT, RX_HANDLE_DROP } action;
    enum { RX_STRIP_NONE, RX_STRIP_PAIR, RX_STRIP_EACH } strips_anchors;
    enum { RX_UNANCHORED_TAKEN, RX_UNANCHORED_REJECTED, RX_UNANCHORED_DROPPED } unanchored;
    bool drops_empty, self_contained;
    enum {
        RX_ANCHORS_ANYWHERE,
        RX_ANCHORS_AT_EDGES,
        RX_ANCHORS_NOT_FIRST,
        RX_ANCHORS_NONE,
        RX_ANCHORS_OUTERMOST
    } anchors;
    bool rejects_unicode_boundaries, rejects_empty, rejects_dead_ends;
    bool needs_character; /* with `rejects_empty`, the empty text does not count */
    uint32_t max_unrolled;
    const rx_sources *sources; /* may be NULL */
} rx_handling;

typedef RX_VECTOR(rx_handling) rx_handlings;

#endif
