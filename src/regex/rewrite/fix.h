/* Finds a pattern that means on every target what another was meant to, and proves it. */
#ifndef RX_REGEX_REWRITE_FIX_H
#define RX_REGEX_REWRITE_FIX_H

#include "regex/analysis/analyze.h"

/* One more reading, under which the new pattern must be to the old what it is in the source. */
typedef struct {
    const rx_dialect *dialect; /* NULL if there is none */
    bool in_code_units;        /* by the dialect's reader for UTF-16 */
    bool from_start;           /* a match must begin where the value does */
} rx_validator;

typedef struct {
    rx_query query;
    const rx_dialect *const *targets;
    size_t target_count;
    rx_examples examples; /* every one to accept is kept */
    rx_examples shown;    /* values beside the pattern; none is given up only for a shorter fix */
    /* NULL, or those of the ECMAScript RegExp that has the pattern. The new pattern means without
     * i and s what the old one did with them. */
    const char *flags;
    /* The schema object whose minLength and maxLength may be folded in; NULL if none may. */
    const rx_value *schema;
    bool targets_mishandle_lengths; /* one does, beside any pattern; else they are not folded in */
    bool keeps_lengths;             /* they stay, even beside a pattern that implies them */
    bool counts_code_units;         /* the program may measure lengths in UTF-16 */
    /* Reads a pattern whose source refuses it for a look-around; may be NULL. */
    const rx_dialect *stand_in;
    rx_validator validator;
    bool anchors;       /* take the pattern to describe the whole value, if it can be meant so */
    bool must_be_exact; /* a narrower pattern would widen the schema */
    /* For a pattern that nobody reads: one that preserves wins however long it is, and one that
     * narrows keeps its open ends. */
    bool prefers_exact;
} rx_fix_request;

typedef enum {
    RX_FIX_NONE,      /* no rewrite is offered */
    RX_FIX_PRESERVES, /* the same texts; outside a schema, apart from losses that are notes */
    RX_FIX_NARROWS,   /* some of the texts, and no others */
} rx_fix_kind;

/* Strings may quote the pattern, so they are the user's text too. */
typedef struct {
    rx_fix_kind kind;
    /* With RX_FIX_NONE, why and what to do instead; NULL if the pattern itself is not at fault. */
    const char *obstacle;

    /* The rest is for the other two kinds. */
    rx_text pattern;     /* valid UTF-8, without NUL or line breaks that the old one lacked */
    const char *summary; /* what was done: "group the alternatives, spell out \d" */
    /* The caller must remove minLength and maxLength from the request's schema. */
    bool folds_lengths;
    bool repeats_lengths; /* the pattern implies them, but they must stay */
    bool pads;            /* an open end was padded that `anchors` would close */
    bool only_anchors;    /* it narrows by nothing but what `anchors` asked for */
    /* With RX_FIX_NARROWS, a text that is given up; JSON text outside the regex context. */
    rx_witness given_up;
} rx_fix;

#define RX_LOST_FLAGS_OBSTACLE                                                                     \
    "its flags are part of what was meant; write them into the pattern first"

/* A fix that preserves comes first, unless it is far longer than one that narrows. One that narrows
 * is what the author plainly meant, in short.
 *
 * The result lives in `arena`, and borrows nothing. The new pattern lets in no text that the old
 * one refused, whether the source or a target reads it. Uses no shared mutable state. */
rx_fix rx_find_fix(rx_arena *arena, const rx_fix_request *request);

/* "preserves" or "narrows"; NULL for RX_FIX_NONE. */
const char *rx_fix_kind_name(rx_fix_kind kind);

#endif
