/* What is left of a pattern's result when the backend never gets to see the pattern. */
#ifndef RX_CHECK_IGNORED_PATTERNS_H
#define RX_CHECK_IGNORED_PATTERNS_H

#include "check/routing.h"

/* If the request, or a keyword, keeps the entry's pattern from the backend of `column`, replaces
 * `result` and returns true. An invalid pattern stays invalid. */
bool rx_discount_ignored(rx_arena *arena, rx_routed *routed, size_t column, const rx_entry *entry,
                         rx_analysis *result);

/* Whether the source is a backend that never saw the pattern. */
bool rx_source_ignored(const rx_routed *routed, const rx_entry *entry);

#endif
