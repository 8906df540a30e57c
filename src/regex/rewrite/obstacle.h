/* Says why there is no fix, and what to do instead. The words live in `arena`. */
#ifndef RX_REGEX_REWRITE_OBSTACLE_H
#define RX_REGEX_REWRITE_OBSTACLE_H

#include "regex/rewrite/proof.h"

/* What the attempts ran into. */
typedef struct {
    bool is_sound; /* the old pattern passes the proof itself */
    bool keeps_final_newline, folds_lengths, pads;
    bool too_large, nothing_left, is_inexact, misleads_validator;
    const rx_example *lost_example;
    const rx_dialect *slow_target;
} rx_setbacks;

/* What rules out any attempt; NULL if nothing does. The source does not refuse the pattern. */
const char *rx_find_obstacle(rx_arena *arena, rx_pool *pool, const rx_fix_request *request,
                             const rx_model *source);
/* NULL if the pattern is not at fault. */
const char *rx_describe_setbacks(rx_arena *arena, const rx_fix_request *request,
                                 const rx_setbacks *setbacks);

#endif
