/* Where a server's `auto` sends the requests of a run, and how each backend would do. */
#ifndef RX_CHECK_RESOLUTION_H
#define RX_CHECK_RESOLUTION_H

#include "base/text_map.h"
#include "check/outcome.h"

typedef struct {
    rx_text id; /* the owner's, or one made of its place */
    bool has_own_id;
    const char *path;
    rx_position position;
    const char *fallback_reason; /* may be NULL */
} rx_request_place;

typedef struct {
    const rx_dialect *backend;
    RX_VECTOR(rx_request_place) requests; /* at least one */
} rx_request_group;

typedef struct rx_resolution {
    const rx_dialect *target;           /* an `auto` */
    RX_VECTOR(rx_request_group) groups; /* of accepted requests, in the order of their first */
    size_t refused;
} rx_resolution;

typedef RX_VECTOR(rx_resolution) rx_resolutions;

typedef struct {
    const rx_dialect *backend;
    size_t served; /* requests that it accepts, with no error or warning */
    size_t errors;
    const char *flag; /* that makes a server use it; NULL if none can */
} rx_candidate;

typedef struct {
    size_t request_count;
    RX_VECTOR(rx_candidate) candidates; /* the best first; empty if there is none */
} rx_backend_ranking;

/* The requests so far to one `auto`. Set the first two; the rest starts zeroed. */
typedef struct {
    rx_arena *arena;
    const rx_dialect *target;
    RX_VECTOR(struct rx_sent_request *) requests;
    rx_text_map by_key;
} rx_sent_requests;

/* Whether `result` is that of a whole constraint which an `auto` routes or refuses. */
bool rx_is_sent_to_auto(const rx_outcome *outcome, const rx_result *result);
/* For such a result. Each input of the run has its own `input_number`. */
void rx_add_sent_request(rx_sent_requests *sent, size_t input_number,
                         const rx_constraint *constraint, const rx_result *result);
/* It lives in the arena of `sent`. */
rx_resolution rx_resolve_requests(const rx_sent_requests *sent);

/* The group that has to give way: the smallest, or of equals the latest. */
const rx_request_group *rx_smallest_group(const rx_resolution *resolution);
/* Whether the outcome depends on which request comes first. */
bool rx_depends_on_order(const rx_resolution *resolution);
/* The finding that it does, at the level of an error. It borrows `resolution`. */
rx_finding rx_order_finding(rx_arena *arena, const rx_resolution *resolution);

#endif
