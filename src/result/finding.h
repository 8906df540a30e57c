/* The verdicts, witnesses and findings that every kind of constraint has. */
#ifndef RX_RESULT_FINDING_H
#define RX_RESULT_FINDING_H

#include "dialect/registry.h"
#include "document/example.h"
#include "document/source_file.h"
#include "result/rule.h"

/* In order of precedence: a result has the first that applies. */
typedef enum {
    RX_VERDICT_INVALID,
    RX_VERDICT_REJECTED,
    RX_VERDICT_BROKEN_JSON,
    RX_VERDICT_UNKNOWN,
    RX_VERDICT_DIFFERENT,
    RX_VERDICT_WIDER,
    RX_VERDICT_NARROWER,
    RX_VERDICT_SAME,
    RX_VERDICT_COUNT,
} rx_verdict;

typedef enum {
    RX_SEVERITY_NONE,
    RX_SEVERITY_NOTE,
    RX_SEVERITY_WARNING,
    RX_SEVERITY_ERROR,
} rx_severity;

typedef enum {
    RX_WITNESS_BROKEN_JSON,
    RX_WITNESS_GAINED,
    RX_WITNESS_LOST,
    RX_WITNESS_KIND_COUNT,
} rx_witness_kind;

typedef struct {
    rx_witness_kind kind;
    /* What the backend emits or would have to emit: JSON text outside the regex context. Valid
     * UTF-8 that may hold NUL and other controls. */
    rx_text text;
} rx_witness;

/* At most one of each kind. */
typedef struct {
    rx_witness items[RX_WITNESS_KIND_COUNT];
    size_t count;
} rx_witnesses;

/* What becomes of one keyword, or of one field of a request. */
typedef enum {
    RX_STATUS_ENFORCED,
    RX_STATUS_IGNORED,
    RX_STATUS_REJECTED,
    RX_STATUS_FAULTY,   /* it is read, and yet lets wrong output through */
    RX_STATUS_NARROWED, /* it is read so that valid output is lost */
    RX_STATUS_COUNT,
} rx_status;

typedef enum {
    RX_ABOUT_PATTERN,
    RX_ABOUT_KEYWORD, /* or the request as a whole */
    RX_ABOUT_FILE,    /* no constraint and no target, as for an ignore comment */
    RX_ABOUT_RUN,     /* the requests of several files together */
} rx_finding_scope;

typedef enum {
    RX_NOT_SUPPRESSED,
    RX_SUPPRESSED_BY_COMMENT,
    RX_SUPPRESSED_BY_CONFIG,
    RX_SUPPRESSED_BY_LOCK,
} rx_suppression;

/* Messages may quote the constraint, so they are the user's text too. */
typedef struct {
    /* What an analysis says. */
    const rx_rule *rule;
    rx_severity severity; /* RX_SEVERITY_NONE once it is suppressed */
    rx_span span;         /* in the decoded pattern; may be empty */
    const char *message;  /* the effect: "outlines 0.2.14 can only emit broken JSON here" */
    const char *reason;   /* the cause, for the caret */
    const char *help;     /* what to do */
    rx_witnesses witnesses;
    const rx_example *example; /* the owner's example that it is about, if any */
    const rx_sources *sources; /* the documents that it rests on; NULL if it was measured */
    /* It is about lost documents, or a name with an escape. Nearly every object has such a note,
     * and where it stands changes with the order of members. */
    bool is_routine;

    /* What the check stage adds. */
    rx_finding_scope scope;
    rx_status status;
    const rx_source_file *file;
    rx_span place;             /* in the file */
    size_t column;             /* of its result, among those of the outcome */
    const rx_dialect *backend; /* of that result */
    rx_text keyword, pointer;  /* for RX_ABOUT_KEYWORD; the first is empty if none is to blame */
    const rx_value *schema;    /* that has the keyword, and that a witness is for; may be NULL */
    const rx_value *comment;   /* the "$comment" beside that keyword; may be NULL */
    bool is_repeat;            /* an earlier constraint of the file had it too */

    /* What the project adds. */
    rx_suppression suppression;
    const struct rx_resolution *resolution; /* for RX_ABOUT_RUN, which has no `file` */
} rx_finding;

typedef RX_VECTOR(rx_finding) rx_findings;

/* What the proofs say of one pattern on one backend. */
typedef struct {
    const rx_dialect *target;
    rx_verdict verdict;
    rx_severity severity; /* the highest among the findings */
    rx_witnesses witnesses;
    rx_findings findings; /* most severe first; empty only if the verdict is "same" */
} rx_analysis;

/* Such a note is worth neither a review nor a trial. */
static inline bool rx_is_routine_note(const rx_finding *finding) {
    return finding->is_routine && finding->severity <= RX_SEVERITY_NOTE;
}

/* The verdict on two parts of one constraint together. */
rx_verdict rx_worse_verdict(rx_verdict a, rx_verdict b);

const char *rx_status_name(rx_status status);
const char *rx_verdict_name(rx_verdict verdict);
const char *rx_severity_name(rx_severity severity);
const char *rx_witness_kind_name(rx_witness_kind kind);

#endif
