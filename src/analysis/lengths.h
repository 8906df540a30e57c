/* minLength and maxLength beside a pattern. */
#ifndef RX_ANALYSIS_LENGTHS_H
#define RX_ANALYSIS_LENGTHS_H

#include "analysis/analyze.h"
#include "language/term.h"

/* False if `schema`, which may be NULL, has neither keyword, or one that is no count. */
bool rx_schema_lengths(const rx_value *schema, rx_width *lengths);
const rx_term *rx_term_of_lengths(rx_pool *pool, rx_width lengths);

/* Whether `target` ignores a length of `schema` because of its pattern, and so emits a value that
 * is too short or too long. If so, fills `finding` (its span is empty; it lives in `arena`) and
 * points `keyword` at the key. */
bool rx_pattern_hides_length(rx_arena *arena, const rx_query *query, const rx_value *schema,
                             const rx_dialect *target, rx_finding *finding,
                             const rx_value **keyword);

#endif
