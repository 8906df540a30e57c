/* What adapt is asked, and what it answers. */
#ifndef RX_ADAPT_ADAPTATION_H
#define RX_ADAPT_ADAPTATION_H

#include "adapt/tree.h"
#include "base/text_map.h"
#include "check/check.h"
#include "regex/analysis/compare.h"

typedef struct {
    rx_check_options check;
    rx_result_cache *cache;
    bool narrows;           /* where no exact form exists, one may refuse valid documents */
    bool keeps_constraints; /* what could only be dropped is left as it is, and is not listed */
    bool is_one_schema;     /* as in rx_extract_options */
    /* May be NULL. By the text of each pattern of the input, an rx_entry that says how it is read.
     */
    const rx_text_map *originals;
    rx_text_map left_alone; /* the pointers of keywords and schemas whose faults are to stay */
} rx_adapt_options;

/* Its pointers lead into the input. */
typedef struct {
    rx_text pointer;
    rx_edit_effect
        relation; /* preserves, narrows, widens, or changes for another form of the data */
    const char *message;
} rx_change;

/* One use of a rule, for a caller that takes only some of them. */
typedef struct {
    const rx_tree *subject;          /* the keyword or schema at fault */
    const rx_tree *changed;          /* the schema that was changed in place */
    size_t first_change, end_change; /* what it added to `changes` */
    bool changes_draft;              /* and so the whole schema */
} rx_adapt_step;

/* A check that the application must still make. */
typedef struct {
    rx_text pointer, keyword;
    /* A document that the input's schema refuses for this keyword, as JSON text, and the pointer
     * to the value at fault in it. NULL data if none was found. */
    rx_text witness, witness_pointer;
    const char *reason;
    bool
        is_not_strict; /* it is a whole schema that a hosted service accepts and does not enforce */
} rx_unenforced;

typedef struct {
    const rx_value *input;
    const rx_tree *adapted;
    rx_edit_effect relation; /* of all the changes together */
    RX_VECTOR(rx_change) changes;
    RX_VECTOR(rx_adapt_step) steps;
    RX_VECTOR(rx_unenforced) unenforced;
    /* Findings that no rewrite removes, and that let no invalid output through. */
    RX_VECTOR(rx_change) notes;
    bool has_hosted_target;
    bool is_refused;      /* a hosted service still refuses the result */
    rx_input_error error; /* if it has a cause, the rest is zeroed */
} rx_adaptation;

#endif
