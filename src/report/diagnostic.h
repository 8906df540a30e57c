/* A message as people read it, whatever the format. Its strings may quote the user's text. */
#ifndef RX_REPORT_DIAGNOSTIC_H
#define RX_REPORT_DIAGNOSTIC_H

#include "check/remedy.h"
#include "report/message.h"

/* A line below the headline. */
typedef struct {
    const char *label;         /* such as "also", "cannot emit" or "help" */
    const char *text;          /* after a witness, what qualifies it; may be empty */
    const rx_witness *witness; /* may be NULL */
} rx_detail;

typedef RX_VECTOR(rx_detail) rx_details;

typedef struct rx_diagnostic {
    const rx_outcome *outcome;  /* NULL if it is about a file or the run */
    const rx_message *message;  /* likewise */
    const rx_source_file *file; /* NULL if it is about several */
    rx_span span;
    const rx_rule *rule;
    rx_severity severity;
    const char *path;
    rx_position start, end; /* the end is past the last character */
    const char *headline;
    const char *reason; /* may be NULL */
    rx_details details;
    const rx_remedy *remedy; /* of the entry; may be NULL */
} rx_diagnostic;

/* Appends "tool 'NAME': " or the like, if the constraint has a subject. */
void rx_show_subject(rx_buffer *out, const rx_constraint *constraint);
/* The owner's id, or else the name of its subject; may be empty. */
rx_text rx_row_name(const rx_constraint *constraint);

rx_diagnostic rx_diagnose_message(rx_arena *arena, const rx_outcome *outcome,
                                  const rx_message *message);
/* For one about a file or the run. */
rx_diagnostic rx_diagnose_finding(rx_arena *arena, const rx_finding *finding);

/* There is at most one of each kind. NULL if there is none. */
const rx_witness *rx_witness_of_kind(const rx_witnesses *witnesses, rx_witness_kind kind);

/* Adds what a reader must know of a fix besides its pattern. */
void rx_add_fix_caveats(rx_arena *arena, rx_details *details, const rx_fix *fix);
/* Adds the fix, or why there is none. */
void rx_add_remedy_details(rx_arena *arena, rx_details *details, const rx_remedy *remedy);

/* Whole lines, each with a "=" after `margin` columns. */
void rx_show_details(rx_buffer *out, bool color, size_t margin, const rx_details *details);

/* These three append what is safe on a terminal, without ending the line. */

/* "HEADLINE: REASON". */
void rx_show_headline(rx_buffer *out, const rx_diagnostic *diagnostic);
/* All of a detail but its label. */
void rx_show_detail(rx_buffer *out, const rx_detail *detail);
/* The headline, then each detail on a line of its own. */
void rx_show_diagnostic(rx_buffer *out, const rx_diagnostic *diagnostic);

/* A whole line: the place, the rule and what each target does, without witnesses or help. */
void rx_show_concisely(rx_buffer *out, bool color, const rx_diagnostic *diagnostic);

#endif
