/* What was found in one file: its constraints and their patterns, in file order. */
#ifndef RX_EXTRACT_INPUT_H
#define RX_EXTRACT_INPUT_H

#include "extract/entry.h"

#define RX_COMMENT_MARK "rxcompat:"

/* One thing to check: a constraint as a whole, or one of its patterns. A constraint comes before
 * its patterns. In code, where several names may lead to one, it is listed once. */
typedef struct {
    const rx_constraint *constraint;
    const rx_entry *entry; /* NULL for the whole */
} rx_item;

/* One that has RX_COMMENT_MARK. */
typedef struct {
    rx_span span;
    bool is_member;             /* the text of a "$comment" */
    const rx_source_file *file; /* the input's, or one that a model imports from */
} rx_comment;

/* It borrows its file, and owns the rest. */
typedef struct {
    const rx_source_file *file;
    bool is_pattern; /* the whole file is one pattern */
    bool is_grammar; /* or one grammar */
    RX_VECTOR(rx_item) items;
    RX_VECTOR(rx_item) unsent; /* those that the project has taken out, as they reach no LLM */
    RX_VECTOR(rx_comment) comments;
    size_t runtime_count; /* of constraints that are built at run time, and are no items */
    /* Whatever they leave readable is still among the items. */
    rx_input_errors errors;
    /* Has a cause if the file does not parse, and shows no sign of a constraint. */
    rx_input_error skipped;

    /* Private. */
    rx_arena arena, values;
    size_t pointer_bytes;
} rx_input;

/* Makes the input of a file that is one pattern. */
void rx_input_of_pattern(rx_input *input, const rx_source_file *file, rx_context context,
                         rx_text id);
/* Whether anything was found, judged or not. */
bool rx_input_has_constraints(const rx_input *input);
/* The bytes that it owns. */
size_t rx_input_size(const rx_input *input);
/* If nothing at all was found, frees what the search took, and returns true. */
bool rx_input_free_if_empty(rx_input *input);
void rx_input_free(rx_input *input);

#endif
