/* Where a server's `auto` sends the requests of a run. */
#ifndef RX_PROJECT_RESOLUTION_H
#define RX_PROJECT_RESOLUTION_H

#include "result/finding.h"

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

/* The group that has to give way: the smallest, or of equals the latest. */
const rx_request_group *rx_smallest_group(const rx_resolution *resolution);
/* Whether the outcome depends on which request comes first. */
bool rx_depends_on_order(const rx_resolution *resolution);
/* The finding that it does, at the level of an error. It borrows `resolution`. */
rx_finding rx_order_finding(rx_arena *arena, const rx_resolution *resolution);

#endif
