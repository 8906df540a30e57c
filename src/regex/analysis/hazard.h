/* Finds the kinds of pattern that are known to take a backend seconds to compile, or to make it
 * give up. */
#ifndef RX_REGEX_ANALYSIS_HAZARD_H
#define RX_REGEX_ANALYSIS_HAZARD_H

#include "regex/analysis/explain_cause.h"
#include "regex/analysis/model.h"

/* The rule is NULL if `model` is of no such kind, and `unproved` if the backend may give up. */
rx_culprit rx_find_hazard(rx_pool *pool, const rx_model *model);

#endif
