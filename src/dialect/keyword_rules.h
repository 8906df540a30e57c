/* What a backend does with the keywords of a schema. rxcompat-keywords(5) describes every field. */
#ifndef RX_DIALECT_KEYWORD_RULES_H
#define RX_DIALECT_KEYWORD_RULES_H

#include "dialect/condition.h"
#include "dialect/evidence.h"

typedef enum {
    RX_CASE_SOUND,
    RX_CASE_REJECTED,
    RX_CASE_MALFORMED, /* rejected at once, even by a backend that fails lazily */
    RX_CASE_UNPARSED,  /* the backend cannot parse the grammar that it writes */
    RX_CASE_UNSATISFIABLE,
    RX_CASE_BROKEN_JSON,
    RX_CASE_NARROWED,
    RX_CASE_CRASHES,
    RX_CASE_SLOW,
    RX_CASE_WIDENED,
} rx_case_fault;

typedef enum { RX_UNREAD, RX_PARSED, RX_PARTLY_ENFORCED, RX_ENFORCED } rx_enforcement;

/* One step in the reading of a schema object. */
typedef struct {
    const char *name;
    rx_condition condition;
    rx_condition_needs needs; /* of that */
    const char *type; /* what the object is taken to describe; "own" for each that it allows */
    uint8_t enforcements[RX_KW_COUNT]; /* RX_UNREAD where it says nothing */
    rx_strings refused;
    rx_strings under; /* the keywords below which its fault holds; none for all */
    bool closed, is_last;
    rx_case_fault fault;
    enum { RX_LEVEL_OF_FAULT, RX_LEVEL_NOTE, RX_LEVEL_WARNING, RX_LEVEL_ERROR } level;
    const char *reason, *witness, *emits, *matching, *help;
    const char *once; /* of the faults that share this name, a schema gets only the first */
    /* The classes of characters with which a declared name also passes as an undeclared one. */
    uint32_t shadowed, respelled;
    bool shadowed_by_patterns, respelled_past_patterns, repeats_names;
    bool takes_whole_bound; /* its fault holds only where rx_whole_bound_of finds one */
    /* Valid values that it cannot emit. The numbers are UINT32_MAX for no limit. */
    uint32_t max_decimals, max_items;
    bool whole_tuple, plain_numbers;
    bool only_empty;    /* below a keyword of `under`, an object or an array has no parts */
    rx_strings allowed; /* if there are any, every other key is refused */
    enum { RX_AT_ANY, RX_AT_ROOT, RX_AT_ROOT_TARGET, RX_AT_BELOW } at;
    uint32_t only;             /* for rx_applies_in */
    const rx_sources *sources; /* may be NULL; with them, later cases apply after a refusal too */
} rx_keyword_case;

/* Whether it reads the keyword, and enforces less than all of it. */
static inline bool rx_case_weakens(const rx_keyword_case *step, rx_keyword keyword) {
    return step->enforcements[keyword] == RX_PARSED ||
           step->enforcements[keyword] == RX_PARTLY_ENFORCED;
}

static inline bool rx_case_rejects(const rx_keyword_case *step) {
    return step->fault >= RX_CASE_REJECTED && step->fault <= RX_CASE_UNPARSED;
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
    bool follows_own_id, enum_is_regex, has_early_tuples, rejects_empty_ranges, pastes_names;
    enum { RX_ORDER_ANY, RX_ORDER_DECLARED, RX_ORDER_REQUIRED_FIRST } member_order;
    enum {
        RX_ALL_OF_WHOLE,
        RX_ALL_OF_MEMBERS,
        RX_ALL_OF_MEMBERS_OR_ENUMS,
        RX_ALL_OF_MEMBERS_OR_ONE
    } all_of;
    enum { RX_RULE_NAMES_UNIQUE, RX_RULE_NAMES_POINTER, RX_RULE_NAMES_LAST_STEP } rule_names;
    rx_strings built_in_rules;
    bool looks_up_first, follows_indexes, rejects_root_reference, rounds_bounds;
    uint32_t integer_bits; /* 0 unless ranges are written digit by digit */
    uint32_t max_size, max_properties, max_string_steps;             /* 0 for none */
    uint32_t grammar_room, grammar_room_per_byte, most_grammar_room; /* likewise */
    rx_strings annotations;       /* keys beside which a reference still stands alone */
    uint32_t max_reference_depth; /* 0 for none */
    rx_limits limits;
    const rx_sources *sources; /* of what no case or limit says; may be NULL */
    bool checks_definitions;   /* even those that nothing refers to */
    bool only_refuses;         /* it reads every keyword, and enforces none */
} rx_keyword_rules;

#endif
