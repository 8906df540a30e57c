/* The route stage: takes a constraint to each target, as a request. */
#ifndef RX_CHECK_ROUTING_H
#define RX_CHECK_ROUTING_H

#include "check/outcome.h"
#include "dialect/finder.h"
#include "server/plan.h"
#include "server/route.h"
#include "server/shared_references.h"

typedef struct {
    rx_dialects targets;
    const rx_dialect *source; /* may be an `auto` */
    rx_deployment deployment;
    bool lists_keywords; /* also those with which nothing is wrong */
    /* Of a lone pattern, one per target, which saves reading it twice; may be NULL. */
    const rx_analysis *analyses;
} rx_route_options;

/* What became of one constraint. */
typedef struct {
    rx_arena arena;
    size_t number;            /* of the constraint; 0 for none */
    const rx_dialect *source; /* no longer an `auto` */
    bool is_partial;          /* its references were not followed */
    bool reaches_limit;       /* it is the first of its file to be partial */
    rx_schema_query query;    /* as the targets got it */
    rx_document_maker documents;
    rx_route before; /* on the source, if that is a backend */
    size_t target_count;
    /* One per target. */
    rx_route *routes;
    const rx_dialect **backends;
    struct rx_ignored_index *ignored; /* see ignored_patterns.c */
    /* For a lone pattern, the schema object that was made up around it. */
    const rx_value *holder;
    /* The findings about keywords that go with a pattern. Each starts at that pattern's schema. */
    rx_packed_findings by_pattern;
} rx_routed;

/* Remembers the latest constraint, and the structural tag around it. Zeroed, it is ready. */
typedef struct {
    /* While it is set, what has been routed stays valid until rx_router_free. */
    bool keeps_routes;

    /* Private. */
    size_t kept_bytes;
    rx_routed *whole, *part;
    RX_VECTOR(rx_routed *) kept_routes;
    RX_VECTOR(rx_arena *) kept_arenas;
    size_t borrowed; /* see RX_MAX_BORROWED_KEYWORDS */
    /* About the latest document whose schemas refer to one another. */
    rx_arena *arena;
    const rx_value *root, *outline; /* the second is NULL until that limit is passed */
    size_t root_offset;
    rx_schema_graph *index;
    /* About the latest whole request: a plan for each target, and for the source. */
    rx_arena *plan_arena;
    const rx_body *body;
    RX_VECTOR(const rx_plan *) plans;
    /* About the tools outside a request. */
    rx_arena tool_arena;
    size_t listed_tools;    /* so far, outside a request */
    rx_text_map tool_names; /* to the offset of the first schema */
    rx_shared_references references;
} rx_router;

/* Valid until another constraint is routed. */
rx_routed *rx_route_constraint(rx_router *router, const rx_route_options *options,
                               const rx_constraint *constraint);
/* Appends the findings about keywords that go with no pattern, and sorts all by their places. */
void rx_add_keyword_findings(rx_arena *arena, const rx_routed *routed, rx_outcome *outcome);
/* Those that go with the entry. They borrow from `routed`. */
rx_packed_findings rx_findings_beside(const rx_routed *routed, const rx_entry *entry);
/* About the bytes that it holds. */
size_t rx_router_size(const rx_router *router);
void rx_router_free(rx_router *router);

#endif
