/* One pattern, and where it was found. */
#ifndef RX_EXTRACT_ENTRY_H
#define RX_EXTRACT_ENTRY_H

#include "extract/constraint.h"

/* Flags that a pattern is written with, and that no backend gets. The texts are those of a finding;
 * without `help`, the rule's is used. */
typedef struct {
    const char *message, *reason, *help;
    rx_span place;       /* the bytes of the file to point at; if empty, the pattern */
    const char *letters; /* as an inventory has them: "i" of JavaScript, "IM" of Python */
} rx_lost_flags;

/* How the program that holds a pattern may read it, where that is not just as its source does. */
typedef struct {
    const char *dialect; /* NULL if there is no such reading */
    bool in_code_units;  /* as JavaScript without the u flag */
    bool from_start;     /* as Python's re.match */
    bool has_flags;      /* which no reading accounts for */
} rx_own_validator;

typedef struct rx_entry {
    rx_text pattern; /* decoded; may hold NUL and encoded lone surrogates */
    rx_context context;
    /* NULL unless the file names the dialect. */
    const rx_dialect *source;
    /* NULL, or that of the library which seems to have emitted its schema. It changes only help. */
    const rx_dialect *likely_source;
    rx_own_validator validator;

    const rx_constraint *constraint; /* that it is part of, or is */
    rx_text id;                      /* empty unless the file gives one */
    const rx_source_file *file;      /* not the constraint's, if a model imports the pattern */
    bool is_implied;      /* a library writes it, for the code that `written` points at */
    rx_notation notation; /* of the file */
    /* The string that spells the pattern; NULL if the whole of `file` is the pattern. */
    const rx_value *written;
    /* NULL unless `written` and its schema were read from the text of this string of the file. */
    const rx_value *enclosing;
    const rx_value *comment; /* the "$comment" beside the pattern; may be NULL */
    bool may_repeat;         /* YAML aliases may bring `written` up in other entries too */
    bool in_code;            /* so `pointer` does not start at the root of the file */
    /* A narrower pattern could make the whole schema take more, as under `not`. */
    bool narrowing_widens;
    rx_text pointer; /* to `written`, as RFC 6901 has it */
    /* The schema object that holds the keyword; NULL outside a schema. */
    const rx_value *schema;
    const rx_value *root_schema; /* the one that `schema` is part of */
    /* The owner's examples, as lists; each may be NULL. Within a schema they are instances of the
     * whole schema. */
    const rx_value *accept, *reject;
    const rx_value *prompt;          /* may be NULL */
    const rx_lost_flags *lost_flags; /* may be NULL */
    const char *help_if_invalid;     /* NULL, or better advice than to name another dialect */
    bool is_model_field;             /* as in rx_constraint */
    rx_text model;
} rx_entry;

/* Whether the pattern is built at run time, so that `pattern` is only the code that builds it. */
static inline bool rx_entry_is_runtime(const rx_entry *entry) {
    return rx_value_is(entry->written, RX_VALUE_UNKNOWN);
}

/* The bytes of the entry's file that spell `span` of its pattern. */
rx_span rx_entry_locate(const rx_entry *entry, rx_span span);
/* Where its pattern starts there. */
uint32_t rx_entry_offset(const rx_entry *entry);
/* Of a pattern in a model: where the code after its keyword starts, as in `pattern=NAME`. Sets
 * `*file` to NULL for any other. */
size_t rx_entry_expression(const rx_entry *entry, const rx_source_file **file);
/* The bytes that spell a scalar of the file, without its quotes. */
rx_span rx_entry_locate_value(const rx_entry *entry, const rx_value *scalar);
/* The place of the byte of the pattern at `offset`. */
rx_position rx_entry_position(const rx_entry *entry, uint32_t offset);

#endif
