#include "cli/result_cache.h"

#include "base/buffer.h"

/* With this many distinct patterns the cache starts afresh, which bounds its memory. */
enum { CAPACITY = 20000 };

rx_text rx_query_key(rx_arena *arena, const rx_query *query) {
    uintptr_t reading[] = {(uintptr_t)query->source, query->context};
    rx_buffer key = {0};
    rx_buffer_add(&key, (rx_text){(const char *)reading, sizeof reading});
    rx_buffer_add(&key, query->pattern);
    return rx_buffer_finish(&key, arena);
}

const rx_result *rx_cached_results(rx_result_cache *cache, const rx_query *query,
                                   const rx_dialect *const *targets, size_t count) {
    rx_arena scratch = {0};
    rx_buffer parts = {0};
    rx_buffer_format(&parts, "%zu:", count);
    rx_buffer_add(&parts, (rx_text){(const char *)targets, count * sizeof(const rx_dialect *)});
    rx_buffer_add(&parts, rx_query_key(&scratch, query));
    rx_text key = rx_buffer_finish(&parts, &scratch);
    rx_result *results = rx_text_map_get(&cache->results, key);
    if (!results) {
        if (cache->results.count == CAPACITY) {
            rx_result_cache_free(cache);
        }
        results = rx_analyze(&cache->arena, query, targets, count);
        rx_text_map_put(&cache->arena, &cache->results, key, results);
    }
    rx_arena_free(&scratch);
    return results;
}

void rx_result_cache_free(rx_result_cache *cache) {
    rx_arena_free(&cache->arena);
    cache->results = (rx_text_map){0};
}
