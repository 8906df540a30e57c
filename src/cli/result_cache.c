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

static void add_part(rx_buffer *key, rx_text part) {
    rx_buffer_format(key, "%zu:", part.length);
    rx_buffer_add(key, part);
}

static rx_buffer key_for(const rx_query *query, const rx_dialect *const *targets, size_t count) {
    rx_arena scratch = {0};
    rx_buffer key = {0};
    add_part(&key, (rx_text){(const char *)targets, count * sizeof(const rx_dialect *)});
    add_part(&key, rx_query_key(&scratch, query));
    rx_arena_free(&scratch);
    return key;
}

/* If `key` is absent, makes room for it and returns NULL. */
static void *look_up(rx_result_cache *cache, const rx_buffer *key) {
    void *found = rx_text_map_get(&cache->results, rx_buffer_text(key));
    if (!found && cache->results.count == CAPACITY) {
        rx_result_cache_free(cache);
    }
    return found;
}

const rx_result *rx_cached_results(rx_result_cache *cache, const rx_query *query,
                                   const rx_dialect *const *targets, size_t count) {
    rx_buffer key = key_for(query, targets, count);
    rx_result *results = look_up(cache, &key);
    if (!results) {
        results = rx_analyze(&cache->arena, query, targets, count);
        rx_text_map_put(&cache->arena, &cache->results, rx_buffer_text(&key), results);
    }
    rx_buffer_free(&key);
    return results;
}

static void add_value(rx_buffer *key, const rx_value *value) {
    rx_buffer_format(key, "%d,", value ? (int)rx_value_kind_of(value) : -1);
    add_part(key, value ? rx_value_text(value) : rx_text_of(""));
}

const rx_fix *rx_cached_fix(rx_result_cache *cache, const rx_fix_request *request) {
    rx_buffer key = key_for(&request->query, request->targets, request->target_count);
    rx_buffer_format(&key, "%d%d", request->anchors, request->must_be_exact);
    add_value(&key, rx_value_get(request->schema, "minLength"));
    add_value(&key, rx_value_get(request->schema, "maxLength"));
    for (size_t i = 0; i < request->examples.count; i++) {
        const rx_example *example = &request->examples.items[i];
        rx_buffer_format(&key, "%d%d", example->accept, example->is_partial);
        add_value(&key, example->written);
    }
    rx_fix *fix = look_up(cache, &key);
    if (!fix) {
        fix = RX_NEW(&cache->arena, rx_fix);
        *fix = rx_find_fix(&cache->arena, request);
        rx_text_map_put(&cache->arena, &cache->results, rx_buffer_text(&key), fix);
    }
    rx_buffer_free(&key);
    return fix;
}

void rx_result_cache_free(rx_result_cache *cache) {
    rx_arena_free(&cache->arena);
    cache->results = (rx_text_map){0};
}
