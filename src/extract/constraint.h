/* One whole constraint, as a request to a server would carry it, and where it was found. */
#ifndef RX_EXTRACT_CONSTRAINT_H
#define RX_EXTRACT_CONSTRAINT_H

#include "dialect/context.h"
#include "dialect/registry.h"
#include "document/source_file.h"
#include "server/request.h"

typedef enum {
    RX_NOTATION_JSON,
    RX_NOTATION_YAML,
    RX_NOTATION_PYTHON,
    RX_NOTATION_JAVASCRIPT
} rx_notation;

/* A key or keyword argument that announces a constraint, such as "guided_json". */
typedef struct {
    rx_text name;
    rx_span span;       /* in the file */
    bool holds_answer;  /* its value is the schema of the whole answer, and not of a tool's input */
    bool is_of_tool;    /* its value is the schema of a tool's input */
    const char *holder; /* NULL, or the map of a request that has the key, such as "extra_body" */
    bool is_of_custom_tool; /* its value is the grammar or the regex of a tool's text */
    rx_strictness strict;   /* as is said beside it */
    bool has_unknown_name;  /* that beside it is built at run time */
} rx_request_field;

/* The tool or model that a constraint belongs to, for telling people. */
typedef struct {
    const char *kind; /* "tool", "model" or "schema" */
    rx_text name;     /* empty if there is none */
} rx_subject;

/* The code that brings about one value of a model's schema. */
typedef struct {
    const rx_source_file *file;
    rx_span span;
    const rx_value *written;        /* the literal that spells a string; may be NULL */
    const struct rx_entry *reading; /* how that is read as a pattern; may be NULL */
} rx_value_origin;

/* The offset of a model's value is its index among the origins, times this. Tables by offset, such
 * as rx_marks, are made for values as far apart as in a file. */
enum { RX_ORIGIN_SPACING = 32 };

/* Of a schema that was worked out from a model or a function in source code. */
typedef struct {
    const rx_value_origin *origins; /* by the offsets of its values */
    size_t origin_count;
    rx_span extent; /* of its definition */
    rx_value_origin
        unknown;        /* the first part that could not be worked out; without a file if none */
    bool is_past_limit; /* so all of it is unknown */
    bool is_python;
    rx_model_uses uses;
    bool has_unseen_code; /* such as a base class, which may add fields or settings */
} rx_model_schema;

/* Of a schema that a program has emitted for a model. */
typedef struct {
    bool is_model, is_python;
    rx_model_uses uses;
} rx_exported_model;

/* Where a regex or a schema stands in the text of a grammar. */
typedef struct {
    const rx_value *string; /* placed like the values of the whole; NULL outside such a text */
    rx_span span;           /* in that text */
    rx_notation notation;   /* of the file */
    bool is_unused;         /* the start never leads to it */
} rx_grammar_site;

typedef struct rx_constraint {
    rx_constraint_kind kind;
    size_t number;          /* from 1, and different for each constraint of a file */
    rx_request_field field; /* zeroed if there is none */
    rx_text id;             /* empty unless the file gives one */
    rx_text name;           /* of the tool or the response format that has it; may be empty */
    const rx_source_file *file;
    rx_span span; /* where it starts in the file */
    rx_text pointer;
    bool in_code; /* so `pointer` does not start at the root of the file */
    /* NULL unless the file names the dialect. */
    const rx_dialect *source;

    /* As written; RX_VALUE_UNKNOWN if it is built at run time. */
    const rx_value *value;
    const rx_model_schema *made; /* NULL unless `value` was worked out from a model */
    rx_exported_model exported;  /* usually zeroed */
    /* The first part of it that could not be worked out; without a file if there is none. */
    rx_value_origin unknown_part;
    bool is_unsent; /* its inventory says that it reaches no LLM */
    /* NULL unless it is sent as a string that is not JSON. `value` is then RX_VALUE_UNKNOWN. */
    const char *json_error;
    rx_span json_error_span; /* in the file */
    /* NULL unless `value` was read from the JSON or the grammar in this string of the file. */
    const rx_value *enclosing;
    /* Of a schema: what its references resolve against. It is, or holds, `value`. */
    const rx_value *root;
    rx_text root_pointer;
    /* The grammar or structural tag that this schema or regex is part of; usually NULL. */
    const struct rx_constraint *whole;
    rx_grammar_site in_grammar;
    /* The request that it stands in, and its part there; each may be NULL. */
    const rx_body *body;
    const rx_tool *tool;
    const rx_body_field *member;
    size_t request_number; /* see rx_open_body */
    size_t first_member;   /* the `number` of the first constraint of that request */

    /* A regex, or a pattern of a schema that is not seen. `value` is then that pattern. */
    bool is_lone_pattern;
    rx_context context;
    const rx_value *siblings; /* the keywords that are known to stand beside it; may be NULL */
    /* The pattern is that of a field in code. Those of one model, which may have no name, go into
     * one request. */
    bool is_model_field;
    rx_text model;
    rx_subject declared; /* by the code around it; may be zeroed */

    /* The owner's; each may be NULL. */
    const rx_value *accept, *reject, *prompt;
} rx_constraint;

/* "regex", "schema", "choice", "json_object", "grammar", "structural_tag" or "request". */
const char *rx_constraint_kind_name(rx_constraint_kind kind);
/* The bytes of the file that spell a scalar of the constraint, or that open a list or a map. */
rx_span rx_constraint_locate(const rx_constraint *constraint, const rx_value *value);
/* The same for the bytes `decoded` of the text of a scalar. */
rx_span rx_constraint_locate_within(const rx_constraint *constraint, const rx_value *value,
                                    rx_span decoded);
/* The file of those bytes. A model can have parts in the files that it imports. */
const rx_source_file *rx_constraint_file_of(const rx_constraint *constraint, const rx_value *value);
rx_position rx_constraint_position(const rx_constraint *constraint);
/* The same for all constraints of one request: the number of the first. */
size_t rx_request_of(const rx_constraint *constraint);
/* The owner's id, or else one made of its place. */
rx_text rx_constraint_id(rx_arena *arena, const rx_constraint *constraint);
rx_subject rx_constraint_subject(const rx_constraint *constraint);

static inline bool rx_constraint_is_runtime(const rx_constraint *constraint) {
    return rx_value_is(constraint->value, RX_VALUE_UNKNOWN);
}

static inline bool rx_constraint_has_unknown_part(const rx_constraint *constraint) {
    return constraint->unknown_part.file != NULL;
}

static inline bool rx_constraint_is_tool(const rx_constraint *constraint) {
    return constraint->tool || (constraint->field.is_of_tool && !constraint->is_lone_pattern &&
                                !rx_constraint_is_runtime(constraint));
}

/* A structural tag is one too. */
static inline bool rx_constraint_is_grammar(const rx_constraint *constraint) {
    return constraint->kind == RX_CONSTRAINT_GRAMMAR ||
           constraint->kind == RX_CONSTRAINT_STRUCTURAL_TAG;
}

/* Whether nothing is known of what the constraint allows. */
static inline bool rx_constraint_is_opaque(const rx_constraint *constraint) {
    return constraint->kind == RX_CONSTRAINT_REQUEST || rx_constraint_is_runtime(constraint);
}

#endif
