/* What a run says of its requests together: where each `auto` sends them, and which one backend
 * would serve most. */
#ifndef RX_REPORT_DEPLOYMENT_H
#define RX_REPORT_DEPLOYMENT_H

#include "check/resolution.h"

typedef RX_VECTOR(const char *) rx_sentences;

/* The first few requests, each as "PATH:LINE:COLUMN" and the owner's id. */
const char *rx_list_requests(rx_arena *arena, const rx_request_group *group);
/* What becomes of the other groups if a request of group `first` is served first. */
const char *rx_order_outcome(rx_arena *arena, const rx_resolution *resolution, size_t first);
/* Says where the `auto` of `result` falls back to, and why. */
const char *rx_fallback_clause(rx_arena *arena, const rx_result *result);
/* The sentences on the resolutions, then those of the ranking. */
rx_sentences rx_describe_deployment(rx_arena *arena, const rx_resolutions *resolutions,
                                    const rx_backend_ranking *ranking);

#endif
