/* What is known of one whole constraint on each target. */
#ifndef RX_REPORT_CONSTRAINT_H
#define RX_REPORT_CONSTRAINT_H

#include "inventory/request.h"
#include "server/route.h"

/* A finding about a keyword of a schema, or about a request as a whole. */
typedef struct {
    size_t column;            /* its target's index among those of the outcome */
    const rx_dialect *target; /* for an `auto`, what it resolves to */
    rx_span span;             /* in the file */
    rx_text keyword;          /* empty if there is none to blame */
    rx_text pointer;
    rx_fate fate;
    const rx_value *comment; /* the "$comment" beside the keyword; may be NULL */
    bool is_repeat;          /* an earlier constraint of the file had it too */
    rx_finding finding;
} rx_keyword_finding;

typedef RX_VECTOR(rx_keyword_finding) rx_keyword_findings;

/* A format keeps none of it. */
typedef struct {
    const rx_constraint *constraint;
    const rx_dialect *source;
    const rx_dialect *const *targets;
    size_t target_count;
    const rx_route *routes; /* one per target */
    bool is_partial;        /* a limit kept its references from being followed */
    /* In file order, without those that belong with one of its patterns. */
    rx_keyword_findings findings;
    rx_severity worst;
    size_t held; /* findings that are suppressed because a lock holds them */
} rx_constraint_outcome;

/* From the root of the file, as far as the constraint's own pointer starts there. */
rx_text rx_keyword_pointer(rx_arena *arena, const rx_constraint *constraint,
                           const rx_keyword_result *result);
/* Says where the `auto` that is `target` falls back to, and why. */
const char *rx_fallback_clause(rx_arena *arena, const rx_dialect *target, const rx_route *route);
/* Whether nothing is known of what the constraint allows. */
bool rx_constraint_is_opaque(const rx_constraint *constraint);
/* Whether it counts among a report's constraints, as a lone pattern does among its patterns. */
bool rx_constraint_is_counted(const rx_constraint *constraint);

#endif
