/* A fix as a report shows it. */
#ifndef RX_CHECK_REMEDY_H
#define RX_CHECK_REMEDY_H

#include "check/outcome.h"
#include "regex/rewrite/fix.h"

/* `replacement` takes the place of `span` in rx_source_file_text. */
typedef struct {
    rx_span span;
    rx_text replacement;
} rx_edit;

/* In file order, without overlaps. */
typedef RX_VECTOR(rx_edit) rx_edits;

#define RX_REFUSAL_EXPORTED "a program gave this schema, so make the change in its source"

/* The fix for one entry, and what can be done with it in the entry's file. */
typedef struct {
    rx_fix fix;
    const char *refusal; /* why the file cannot be given the fix; may be NULL */
    rx_edits edits;      /* if the remedy is usable */
    bool needs_narrow;
    bool is_repeat;  /* an earlier entry had a remedy for the same string of the file */
    bool is_applied; /* only in `fix`; in a dry run, it would be */
} rx_remedy;

static inline bool rx_remedy_is_usable(const rx_remedy *remedy) {
    return remedy->fix.kind != RX_FIX_NONE && !remedy->refusal;
}

/* Why it is not usable. NULL if it is, or if the pattern itself is not at fault. */
static inline const char *rx_remedy_obstacle(const rx_remedy *remedy) {
    return remedy->fix.kind == RX_FIX_NONE ? remedy->fix.obstacle : remedy->refusal;
}

/* Whether the outcome is that of a pattern with a warning or an error. */
static inline bool rx_needs_remedy(const rx_outcome *outcome) {
    return outcome->entry && outcome->severity >= RX_SEVERITY_WARNING;
}

#endif
