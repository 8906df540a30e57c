/* What is known of one whole constraint on each target. */
#ifndef RX_REPORT_CONSTRAINT_H
#define RX_REPORT_CONSTRAINT_H

#include "extract/constraint.h"
#include "server/route.h"

/* A finding about a keyword of a schema, or about a request as a whole. */
typedef struct {
    size_t column;            /* its target's index among those of the outcome */
    const rx_dialect *target; /* for an `auto`, what it resolves to */
    rx_span span;             /* in the file */
    rx_text keyword;          /* empty if there is none to blame */
    rx_text pointer;
    rx_status status;
    const rx_value *comment; /* the "$comment" beside the keyword; may be NULL */
    bool is_repeat;          /* an earlier constraint of the file had it too */
    rx_finding finding;
} rx_keyword_finding;

typedef RX_VECTOR(rx_keyword_finding) rx_keyword_findings;

/* Stands for one, as a large schema has too many to spell them all out at once. */
typedef struct {
    uint32_t start; /* of its span */
    uint32_t column;
    uint32_t index;   /* among the keywords of that column's route, or among the general findings */
    uint8_t severity; /* an rx_severity, which overrides its own */
    bool is_general, is_repeat;
} rx_finding_stub;

typedef RX_VECTOR(rx_finding_stub) rx_finding_stubs;

/* A format keeps none of it. */
typedef struct {
    const rx_constraint *constraint;
    const rx_dialect *source;
    const rx_dialect *const *targets;
    size_t target_count;
    const rx_route *routes; /* one per target */
    bool is_partial;        /* a limit kept its references from being followed */
    /* In file order, without those that belong with one of its patterns; see
     * rx_constraint_finding. */
    rx_finding_stubs findings;
    rx_keyword_findings general; /* those of them that are about no keyword of a survey */
    rx_severity worst;
    size_t held; /* findings that are suppressed because a lock holds them */
} rx_constraint_outcome;

/* Spells out finding `index`, partly in `arena`. */
rx_keyword_finding rx_constraint_finding(rx_arena *arena, const rx_constraint_outcome *outcome,
                                         size_t index);
/* The same for a stub that is not general. */
rx_keyword_finding rx_keyword_finding_of(rx_arena *arena, const rx_constraint *constraint,
                                         const rx_route *routes, rx_finding_stub stub);
/* In the file. */
rx_span rx_keyword_span(const rx_constraint *constraint, const rx_keyword_result *result);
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
