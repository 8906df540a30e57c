/* What a run says of its requests together: where each `auto` sends them, and which one backend
 * would serve most. */
#ifndef RX_REPORT_DEPLOYMENT_H
#define RX_REPORT_DEPLOYMENT_H

#include "dialect/registry.h"
#include "document/source_file.h"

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

typedef struct {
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
    RX_VECTOR(rx_candidate) candidates; /* the best first; empty if there is no advice */
} rx_advice;

typedef RX_VECTOR(const char *) rx_sentences;

/* "PATH:LINE:COLUMN", and the owner's id. */
const char *rx_name_request(rx_arena *arena, const rx_request_place *request);
/* The group that has to give way: the smallest, or of equals the latest. */
const rx_request_group *rx_minority(const rx_resolution *resolution);
void rx_describe_resolutions(rx_arena *arena, const rx_resolutions *resolutions, rx_sentences *out);
void rx_describe_advice(rx_arena *arena, const rx_advice *advice, rx_sentences *out);

#endif
