#include "check/result_cache.h"

#include "base/buffer.h"

/* When this many patterns are recent, they become the older ones, and those are dropped. */
enum { GENERATION_CAPACITY = 6000 };

/* What is known of one pattern on one list of targets. It all lives in its own arena. */
typedef struct {
    rx_arena arena;
    const rx_analysis *results; /* may be NULL */
    rx_text_map fixes;          /* by their circumstances */
} answers;

struct rx_cached_pattern {
    rx_task task; /* only among the announced */
    answers known;
    struct rx_cached_pattern *previous;
};

typedef struct {
    struct rx_cached_pattern cached;
    rx_fix_request request;
    bool may_need_fix;
} announcement;

static void add_query(rx_buffer *key, const rx_query *query) {
    uintptr_t reading[] = {(uintptr_t)query->source, query->context};
    rx_buffer_add(key, RX_BYTES_OF(reading));
    rx_buffer_add(key, query->pattern);
}

rx_text rx_query_key(rx_arena *arena, const rx_query *query) {
    rx_buffer key = {0};
    add_query(&key, query);
    return rx_buffer_finish(&key, arena);
}

static void add_part(rx_buffer *key, rx_text part) {
    rx_buffer_add(key, RX_BYTES_OF(part.length));
    rx_buffer_add(key, part);
}

static rx_buffer key_for(const rx_query *query, const rx_dialect *const *targets, size_t count) {
    rx_buffer key = {0};
    add_part(&key, (rx_text){(const char *)targets, count * sizeof(const rx_dialect *)});
    add_query(&key, query);
    return key;
}

static void add_value(rx_buffer *key, const rx_value *value) {
    rx_buffer_add_byte(key, (char)(value ? 1 + rx_value_kind_of(value) : 0));
    add_part(key, value ? rx_value_text(value) : rx_text_of(""));
}

/* All that a fix depends on beside the query and the targets. */
static rx_buffer circumstances_of(const rx_fix_request *request) {
    rx_buffer key = {0};
    rx_buffer_format(&key, "%d%d%d", request->anchors, request->must_be_exact,
                     request->prefers_exact);
    rx_buffer_format(&key, "%p,%d%d", (const void *)request->validator.dialect,
                     request->validator.in_code_units, request->validator.from_start);
    rx_buffer_format(&key, "%d%d%s,%zu,", request->keeps_lengths, request->counts_code_units,
                     request->flags ? request->flags : "", request->shown.count);
    for (size_t i = 0; i < request->shown.count; i++) {
        add_value(&key, request->shown.items[i].written);
    }
    add_value(&key, rx_value_get(request->schema, "minLength"));
    add_value(&key, rx_value_get(request->schema, "maxLength"));
    for (size_t i = 0; i < request->examples.count; i++) {
        const rx_example *example = &request->examples.items[i];
        rx_buffer_format(&key, "%d%d", example->accept, example->is_partial);
        add_value(&key, example->written);
    }
    return key;
}

static const rx_fix *fix_among(answers *known, const rx_fix_request *request) {
    rx_buffer circumstances = circumstances_of(request);
    rx_fix *fix = rx_text_map_get(&known->fixes, rx_buffer_text(&circumstances));
    if (!fix) {
        fix = RX_NEW(&known->arena, rx_fix);
        *fix = rx_find_fix(&known->arena, request);
        rx_text_map_put(&known->arena, &known->fixes, rx_buffer_text(&circumstances), fix);
    }
    rx_buffer_free(&circumstances);
    return fix;
}

static void add_to(rx_cache_generation *generation, rx_text key, struct rx_cached_pattern *item) {
    item->previous = generation->latest;
    generation->latest = item;
    rx_text_map_put(&generation->arena, &generation->by_question, key, item);
}

static void empty(rx_cache_generation *generation) {
    for (struct rx_cached_pattern *item = generation->latest; item; item = item->previous) {
        rx_arena_free(&item->known.arena);
    }
    rx_arena_free(&generation->arena);
    *generation = (rx_cache_generation){0};
}

/* Takes from the other generations whatever they have for `key`. */
static answers take_over(rx_result_cache *cache, rx_text key) {
    struct rx_cached_pattern *item = rx_text_map_get(&cache->older.by_question, key);
    struct rx_cached_pattern *announced = rx_text_map_get(&cache->announced.by_question, key);
    if (announced) {
        rx_workers_claim(cache->workers, &announced->task);
        item = item ? item : announced;
    }
    answers known = {0};
    if (item) {
        known = item->known;
        item->known = (answers){0};
    }
    return known;
}

static answers *answers_for(rx_result_cache *cache, const rx_query *query,
                            const rx_dialect *const *targets, size_t count) {
    rx_buffer key = key_for(query, targets, count);
    struct rx_cached_pattern *item =
        rx_text_map_get(&cache->recent.by_question, rx_buffer_text(&key));
    if (!item) {
        answers known = take_over(cache, rx_buffer_text(&key));
        if (cache->recent.by_question.count == GENERATION_CAPACITY) {
            empty(&cache->older);
            cache->older = cache->recent;
            cache->recent = (rx_cache_generation){0};
        }
        item = RX_NEW(&cache->recent.arena, struct rx_cached_pattern);
        item->known = known;
        add_to(&cache->recent, rx_buffer_text(&key), item);
    }
    rx_buffer_free(&key);
    return &item->known;
}

const rx_analysis *rx_cached_results(rx_result_cache *cache, const rx_query *query,
                                     const rx_dialect *const *targets, size_t count) {
    answers *known = answers_for(cache, query, targets, count);
    if (!known->results) {
        known->results = rx_analyze(&known->arena, query, targets, count);
        cache->misses++;
    }
    return known->results;
}

const rx_fix *rx_cached_fix(rx_result_cache *cache, const rx_fix_request *request) {
    return fix_among(answers_for(cache, &request->query, request->targets, request->target_count),
                     request);
}

static void answer_ahead(rx_task *task) {
    announcement *item = (announcement *)task;
    const rx_fix_request *request = &item->request;
    answers *known = &item->cached.known;
    known->results =
        rx_analyze(&known->arena, &request->query, request->targets, request->target_count);
    for (size_t i = 0; item->may_need_fix && i < request->target_count; i++) {
        if (known->results[i].severity >= RX_SEVERITY_WARNING) {
            fix_among(known, request);
            break;
        }
    }
}

/* Whether its fix depends on nothing in the file, which the threads may outlive. */
static bool stands_alone(const rx_fix_request *request) {
    return !request->examples.count && !request->shown.count && !request->flags &&
           !rx_value_get(request->schema, "minLength") &&
           !rx_value_get(request->schema, "maxLength");
}

static announcement *announcement_of(rx_arena *arena, const rx_fix_request *request) {
    announcement *item = RX_NEW(arena, announcement);
    item->request = *request;
    item->request.query.pattern = rx_text_copy(arena, request->query.pattern);
    item->request.targets = (const rx_dialect *const *)rx_arena_copy(
        arena, (const void *)request->targets, request->target_count, sizeof(const rx_dialect *));
    item->request.examples = item->request.shown = (rx_examples){0};
    item->request.flags = NULL;
    item->request.schema = NULL;
    return item;
}

bool rx_result_cache_announce(rx_result_cache *cache, const rx_fix_request *request,
                              bool may_need_fix) {
    rx_buffer written = key_for(&request->query, request->targets, request->target_count);
    rx_text key = rx_buffer_text(&written);
    bool is_new = !rx_text_map_get(&cache->recent.by_question, key) &&
                  !rx_text_map_get(&cache->older.by_question, key) &&
                  !rx_text_map_get(&cache->announced.by_question, key);
    if (is_new) {
        announcement *item = announcement_of(&cache->announced.arena, request);
        item->may_need_fix = may_need_fix && stands_alone(request);
        add_to(&cache->announced, key, &item->cached);
        if (!cache->workers) {
            cache->workers = rx_workers_start(cache->helper_count, answer_ahead);
        }
        rx_workers_add(cache->workers, &item->cached.task);
    }
    rx_buffer_free(&written);
    return is_new;
}

void rx_result_cache_settle(rx_result_cache *cache) {
    if (cache->announced.latest) {
        rx_workers_clear(cache->workers);
        empty(&cache->announced);
    }
    cache->misses = 0;
}

void rx_result_cache_free(rx_result_cache *cache) {
    rx_result_cache_settle(cache);
    rx_workers_stop(cache->workers);
    empty(&cache->recent);
    empty(&cache->older);
    *cache = (rx_result_cache){0};
}
