/* Analyses or fixes a pattern once, however often the same question about it is repeated, and on
 * other threads if the question is announced. An answer never depends on who computed it. */
#ifndef RX_CHECK_RESULT_CACHE_H
#define RX_CHECK_RESULT_CACHE_H

#include "base/text_map.h"
#include "base/workers.h"
#include "regex/rewrite/fix.h"

/* Zeroed, it is empty. Only one thread may use it; see rx_result_cache_share. */
typedef struct {
    rx_workers *workers; /* may be NULL; its user must be their owner */
    bool keeps_answers;  /* all that it gives stay valid until it is freed */
    size_t misses;       /* since the last rx_result_cache_settle */

    /* Private. */
    struct rx_answer_store *store;
    bool borrows_store;
    rx_arena arena, announced_arena;
    RX_VECTOR(struct rx_answers *) held;
    rx_text_map announced;
} rx_result_cache;

/* A cache for another thread, which has the same answers. Free it before `cache`. */
rx_result_cache rx_result_cache_share(rx_result_cache *cache);

/* Equal for equal queries, within one run. */
rx_text rx_query_key(rx_arena *arena, const rx_query *query);
/* One result per target, valid until the next call for another pattern. */
const rx_analysis *rx_cached_results(rx_result_cache *cache, const rx_query *query,
                                     const rx_dialect *const *targets, size_t count);
/* Likewise valid. */
const rx_fix *rx_cached_fix(rx_result_cache *cache, const rx_fix_request *request);

/* For a cache with workers. Says that the results for the query and targets of `request` will be
 * asked for, after those announced before; and with `may_need_fix`, its fix too if the pattern is
 * at fault. Copies what it keeps. Returns false if the cache has them already. */
bool rx_result_cache_announce(rx_result_cache *cache, const rx_fix_request *request,
                              bool may_need_fix);
/* Forgets what was announced and not asked for. */
void rx_result_cache_settle(rx_result_cache *cache);
void rx_result_cache_free(rx_result_cache *cache);

#endif
