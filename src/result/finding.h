/* What the analysis says of one pattern on one target. */
#ifndef RX_RESULT_FINDING_H
#define RX_RESULT_FINDING_H

#include "dialect/registry.h"
#include "document/example.h"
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

/* Messages may quote the pattern, so they are the user's text too. */
typedef struct {
    const rx_rule *rule;
    rx_severity severity;
    rx_span span;        /* in the decoded pattern; may be empty */
    const char *message; /* the effect: "outlines 0.2.14 can only emit broken JSON here" */
    const char *reason;  /* the cause, for the caret */
    const char *help;    /* what to do */
    rx_witnesses witnesses;
    const rx_example *example; /* the owner's example that it is about, if any */
} rx_finding;

typedef struct {
    const rx_dialect *target;
    rx_verdict verdict;
    rx_severity severity; /* the highest among the findings */
    rx_witnesses witnesses;
    RX_VECTOR(rx_finding) findings; /* most severe first; empty only if the verdict is "same" */
} rx_analysis;

const char *rx_verdict_name(rx_verdict verdict);
const char *rx_severity_name(rx_severity severity);
const char *rx_witness_kind_name(rx_witness_kind kind);

#endif
