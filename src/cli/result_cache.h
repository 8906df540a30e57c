/* Analyses or fixes a pattern once, however often the same question about it is repeated. */
#ifndef RX_CLI_RESULT_CACHE_H
#define RX_CLI_RESULT_CACHE_H

#include "document/text_map.h"
#include "fix/fix.h"

/* Zeroed, it is empty. One cache holds results or fixes, not both. */
typedef struct {
    rx_arena arena;
    rx_text_map results;
} rx_result_cache;

/* Equal for equal queries, within one run. */
rx_text rx_query_key(rx_arena *arena, const rx_query *query);
/* One result per target, valid until the next call. */
const rx_result *rx_cached_results(rx_result_cache *cache, const rx_query *query,
                                   const rx_dialect *const *targets, size_t count);
/* Valid until the next call. */
const rx_fix *rx_cached_fix(rx_result_cache *cache, const rx_fix_request *request);
/* Empties the cache, which can be used again. */
void rx_result_cache_free(rx_result_cache *cache);

#endif
