/* Takes a constraint that a reader found to each target, as a request. */
#ifndef RX_CHECK_ROUTING_H
#define RX_CHECK_ROUTING_H

#include "dialect/finder.h"
#include "report/report.h"

typedef struct {
    rx_dialects targets;
    const rx_dialect *source; /* may be an `auto` */
    rx_deployment deployment;
    bool lists_keywords;         /* also those with which nothing is wrong */
    const rx_analysis *foreseen; /* of a lone pattern, one per target; may be NULL */
} rx_journey;

/* Zeroed, it is of no constraint. */
typedef struct {
    rx_arena arena;
    size_t number;
    const rx_dialect *source; /* no longer an `auto` */
    bool is_partial;          /* its references were not followed */
    rx_route before;          /* on the source, if that is a backend */
    size_t target_count;
    /* One per target. */
    rx_route *routes;
    const rx_dialect **backends;
    /* For a lone pattern, the schema object that was made up around it. */
    const rx_value *holder;
    struct rx_unseen_index *unseen; /* one per target; see unseen.c */

    /* Private. */
    bool reaches_limit;
    rx_finding_stubs by_pattern; /* with the offset of the pattern's schema for a start */
} rx_routed;

/* Remembers the latest constraint, and the structural tag around it. Zeroed, it is ready. */
typedef struct {
    rx_routed whole, part;
    size_t borrowed; /* see RX_MAX_BORROWED_KEYWORDS */
    /* About the latest document whose schemas refer to one another. */
    rx_arena arena;
    const rx_value *root, *outline; /* the second is NULL until that limit is passed */
    size_t root_offset;
    rx_schema_index *index;
} rx_router;

/* Valid while the reader is within the constraint. */
rx_routed *rx_route_constraint(rx_router *router, const rx_journey *journey,
                               const rx_constraint *constraint);
/* Fills in the findings of `outcome` that belong to no pattern, at their own levels. */
void rx_routed_findings(rx_arena *arena, const rx_routed *routed, rx_constraint_outcome *outcome);
/* The findings about keywords that belong with the entry. */
rx_keyword_findings rx_routed_findings_for(rx_arena *arena, const rx_routed *routed,
                                           const rx_entry *entry);
/* Call after each input. */
void rx_router_clear(rx_router *router);

#endif
