/* Finds schema keywords that make a backend drop the `pattern` beside them. */
#ifndef RX_ANALYSIS_SIBLINGS_H
#define RX_ANALYSIS_SIBLINGS_H

#include "analysis/result.h"
#include "document/value.h"

/* Whether `target` ignores the `pattern` of the schema object `schema` because of another of its
 * keywords. If so, fills `finding` (its span is empty and it has no witness; strings live in
 * `arena`) and points `keyword` at the key to blame. */
bool rx_sibling_hides_pattern(rx_arena *arena, const rx_value *schema, const rx_dialect *target,
                              rx_finding *finding, const rx_value **keyword);

#endif
