/* What a backend does with the keywords of a schema. rxcompat-keywords(5) describes every field. */
#ifndef RX_DIALECT_KEYWORD_RULES_H
#define RX_DIALECT_KEYWORD_RULES_H

#include "dialect/condition.h"

typedef enum {
    RX_CASE_SOUND,
    RX_CASE_REJECTED,
    RX_CASE_MALFORMED, /* rejected at once, even by a backend that fails lazily */
    RX_CASE_UNSATISFIABLE,
    RX_CASE_BROKEN_JSON,
    RX_CASE_NARROWED,
    RX_CASE_CRASHES,
    RX_CASE_SLOW,
} rx_case_fault;

/* One step in the reading of a schema object. */
typedef struct {
    const char *name;
    rx_condition condition;
    const char *type; /* what the object is taken to describe; "own" for each that it allows */
    rx_strings enforced, partly, parsed, refused;
    rx_strings under; /* the keywords below which its fault holds; none for all */
    bool closed, is_last;
    rx_case_fault fault;
    const char *reason, *witness;
} rx_keyword_case;

static inline bool rx_case_rejects(const rx_keyword_case *step) {
    return step->fault == RX_CASE_REJECTED || step->fault == RX_CASE_MALFORMED;
}

typedef struct rx_keyword_rules {
    rx_word_lists lists;
    RX_VECTOR(rx_keyword_case) cases;
    enum { RX_BOOLEANS_READ, RX_BOOLEANS_REJECTED } boolean_schemas;
    enum {
        RX_UNSATISFIABLE_REJECTED,
        RX_UNSATISFIABLE_IF_REQUIRED,
        RX_UNSATISFIABLE_TAKEN
    } unsatisfiable;
    enum {
        RX_REFERENCES_FULL,
        RX_REFERENCES_POINTERS,
        RX_REFERENCES_PATHS,
        RX_REFERENCES_NAMES
    } references;
    bool ignores_other_references, rejects_circular_siblings, rejects_overlaps, fails_lazily;
    bool follows_own_id;
    rx_strings annotations;       /* keys beside which a reference still stands alone */
    uint32_t max_reference_depth; /* 0 for none */
} rx_keyword_rules;

#endif
