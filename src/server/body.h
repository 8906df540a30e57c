/* A whole request in one of the common APIs: its tools, and the fields that bear on what is
 * constrained. It says what was written, and nothing of what a server makes of that. */
#ifndef RX_SERVER_BODY_H
#define RX_SERVER_BODY_H

#include "dialect/request_rules.h"

typedef enum {
    RX_CONSTRAINT_REGEX,
    RX_CONSTRAINT_SCHEMA,
    RX_CONSTRAINT_CHOICE,
    RX_CONSTRAINT_JSON_OBJECT,
    RX_CONSTRAINT_GRAMMAR, /* Lark or EBNF */
    RX_CONSTRAINT_STRUCTURAL_TAG,
    RX_CONSTRAINT_REQUEST, /* stands for a request in which no other could be read */
} rx_constraint_kind;

typedef enum {
    RX_STRICT_UNSTATED,
    RX_STRICT_NO,
    RX_STRICT_YES,
    RX_STRICT_MISPLACED, /* asked for beside the function, where no API has it */
    RX_STRICT_UNKNOWN,   /* until the program runs */
} rx_strictness;

typedef struct {
    rx_text name;
    const rx_value *schema; /* NULL if it has none; RX_VALUE_UNKNOWN unless it is a map */
    rx_strictness strict;
    bool is_function;      /* and not one that is built into an API */
    bool has_unknown_name; /* `name` is then the code that makes it */
} rx_tool;

typedef enum {
    RX_CHOICE_UNSTATED,
    RX_CHOICE_NULL,
    RX_CHOICE_NONE,
    RX_CHOICE_AUTO,
    RX_CHOICE_REQUIRED,
    RX_CHOICE_NAMED,
    RX_CHOICE_ALLOWED, /* some of the tools */
    RX_CHOICE_UNKNOWN,
} rx_tool_choice;

typedef enum {
    RX_FIELD_DESCRIBES, /* it holds other fields, or says what they are */
    RX_FIELD_CONSTRAINS,
    RX_FIELD_ADJUSTS, /* an option of a constraint, or a name that no API has */
} rx_field_role;

typedef struct {
    const char *name; /* with those around it, as in "structured_outputs.json" */
    rx_field_role role;
    const rx_value *value;
    rx_span place;         /* of its key, in the file */
    const char *meant;     /* NULL, or the field of which this is a misspelling */
    const char *successor; /* NULL, or the field that has replaced this one in the API */
    /* The constraint in it, decoded; NULL if none could be read. */
    const rx_value *content;
    rx_constraint_kind kind;
    bool is_broken; /* a string that is not JSON */
} rx_body_field;

typedef struct rx_body {
    rx_api api;         /* never RX_API_NATIVE, as it is read */
    bool may_be_native; /* by its fields */
    bool is_native;     /* by the code around it, so that a server without that API never gets it */
    RX_VECTOR(rx_body_field) fields; /* those that are null are left out */
    const rx_value *by_name;         /* a map of the same, and more, for conditions */
    RX_VECTOR(rx_tool) tools;
    bool has_unknown_tools;
    rx_tool_choice choice;
    const rx_tool *named; /* NULL unless that is the choice, and it is among the tools */
    rx_text missing_name; /* of the tool that is chosen and not listed; may be empty */
    bool forbids_parallel_calls;
    rx_span place, tools_place; /* in the file */
    size_t file_length;         /* no value of the file has an offset from here on */
} rx_body;

/* NULL if there is none. */
const rx_body_field *rx_body_field_named(const rx_body *body, rx_text name);

#endif
