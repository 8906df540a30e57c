/* Checks one pattern: its proofs, and what the request around it makes of them. */
#ifndef RX_CHECK_PATTERN_H
#define RX_CHECK_PATTERN_H

#include "check/result_cache.h"
#include "check/routing.h"

/* Gives `outcome`, which has its entry and routes, its verdicts and findings. */
void rx_check_pattern(rx_arena *arena, rx_result_cache *cache, rx_routed *routed,
                      rx_deployment deployment, rx_outcome *outcome);

#endif
