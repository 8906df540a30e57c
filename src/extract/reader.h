/* The state that all readers of one file share, and how they report a fault in it. */
#ifndef RX_EXTRACT_READER_H
#define RX_EXTRACT_READER_H

#include "base/buffer.h"
#include "dialect/finder.h"
#include "document/marks.h"
#include "extract/input.h"

/* To report faults, only `input` and `file` need be set. */
typedef struct rx_reading {
    rx_input *input; /* gets what is found */
    const rx_source_file *file;
    struct rx_code_file *code; /* that file among those of its project; NULL for a document */
    rx_dialect_finder *finder;
    rx_context default_context; /* for the regexes of an inventory that name none */
    rx_notation notation;
    bool shares_values;
    bool in_code;  /* where a value of the wrong kind is the program's business, not an error */
    bool is_named; /* the user chose this file, and no walk did */

    /* Where the reader stands. */
    rx_buffer pointer;
    /* The string whose JSON or grammar is being read, and in which offsets then count; usually
     * NULL. */
    const rx_value *enclosing;
    /* NULL, or the roles that references between the schemas of a file give them. */
    const rx_marks *outer_roles;
    const rx_value *outer_root;      /* the map of those schemas */
    size_t outer_pointer_length;     /* of the pointer to that */
    rx_grammar_site in_grammar;      /* of the part being read */
    bool in_model_field;             /* so a schema is only part of that field's */
    rx_request_field field;          /* that announces the value being read; may be zeroed */
    rx_text name;                    /* as in rx_constraint, of the value being read */
    rx_subject declared;             /* likewise */
    struct rx_open_constraint *open; /* see collect.h; may be NULL */
    struct rx_open_body *body;       /* see membership.h; may be NULL */
    const rx_model_schema *model;    /* whose schema is being read; usually NULL */
    rx_exported_model exported;      /* as in rx_constraint, of an item of an export */
    rx_value_origin unknown_part;    /* as in rx_constraint, of an item of an inventory */
    bool is_unsent;                  /* likewise */
    size_t constraint_count;
    bool may_be_cut_short;    /* by a limit that another pass could stay within */
    size_t reread_count;      /* see RX_MAX_REREAD_VALUES */
    bool adds_request_fields; /* the program sets tool_choice on a request that it has built */
    bool names_native_api;    /* Ollama's, so a request with `format` is meant for it */
    bool in_native_call;      /* the call being read goes to that API */
    bool has_unseen_use; /* the literal being read may also go into requests that are not seen */

    /* What has been learnt of the file, where several names may lead to one value. */
    rx_arena *arena;
    rx_text_map listed_entries, listed_constraints;
    rx_text_map negated;            /* see rx_note_negated */
    rx_text_map legacy_fields;      /* see rx_find_uses */
    rx_text_map request_uses;       /* likewise */
    rx_text_map request_numbers;    /* by the traits of a request */
    rx_text_map fragments;          /* see rx_code_note_fragment */
    rx_text_map tool_results;       /* the offsets of schemas that describe a tool's result */
    rx_text_map literal_names;      /* see rx_code_note_literal_name */
    rx_text_map parts_of_models;    /* see rx_note_part_of_model */
    rx_text_map grammar_comments;   /* by their spans */
    struct rx_proposals *proposals; /* see model/model.h */
    struct rx_reading *second_pass; /* the real reading, while a first pass runs; otherwise NULL */
} rx_reading;

/* Each extends the pointer and returns what rx_reading_leave needs to undo that. */
size_t rx_reading_enter_key(rx_reading *reading, const char *key);
size_t rx_reading_enter(rx_reading *reading, const rx_value *collection, size_t index);
void rx_reading_leave(rx_reading *reading, size_t entered);

/* Values are parsed into the input's `values`. Between these two calls, they are freed again
 * unless an item was found. */
typedef struct {
    rx_arena values;
    size_t item_count;
} rx_values_checkpoint;

rx_values_checkpoint rx_checkpoint_values(const rx_reading *reading);
void rx_drop_unused_values(rx_reading *reading, rx_values_checkpoint checkpoint);

void rx_reading_error(rx_reading *reading, size_t offset, const char *format, ...) RX_PRINTF(3, 4);
/* Whether `value`, which belongs to the key `name`, is of `kind`; if not, reports that. */
bool rx_reading_expect(rx_reading *reading, const char *name, const rx_value *value,
                       rx_value_kind kind);
/* Reports that `name` is no `what`, and suggests one of `known`, which ends with NULL. */
void rx_reading_unknown(rx_reading *reading, const char *what, const rx_value *name,
                        const char *const *known);
/* Whether each key of `map` is one of `known`, and is given once; if not, reports that. */
bool rx_reading_check_keys(rx_reading *reading, const rx_value *map, const char *const *known);
/* NULL, after an error at `offset`, if there is no dialect of that name. */
const rx_dialect *rx_reading_dialect(rx_reading *reading, rx_text name, size_t offset);

#endif
