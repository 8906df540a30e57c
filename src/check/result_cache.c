#include "check/result_cache.h"

#include "base/buffer.h"
#include "base/memory.h"

/* When this many patterns are recent, they become the older ones, and those are dropped. */
enum { GENERATION_CAPACITY = 6000 };

/* What is known of one pattern on one list of targets. */
typedef struct rx_answers {
    size_t users;         /* generations and caches; under the lock of the store */
    pthread_mutex_t lock; /* over what follows, also while that is worked out */
    rx_arena arena;
    const rx_analysis *results; /* may be NULL */
    rx_text_map fixes;          /* by their circumstances */
} answers;

typedef struct {
    rx_arena arena;
    rx_text_map by_question;
    RX_VECTOR(answers *) all;
} generation;

typedef struct rx_answer_store {
    pthread_mutex_t lock;
    generation recent, older;
} store;

typedef struct {
    rx_task task;
    store *store;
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

static store *store_of(rx_result_cache *cache) {
    if (!cache->store) {
        cache->store = rx_calloc(1, sizeof *cache->store);
        pthread_mutex_init(&cache->store->lock, NULL);
    }
    return cache->store;
}

rx_result_cache rx_result_cache_share(rx_result_cache *cache) {
    return (rx_result_cache){.store = store_of(cache), .borrows_store = true};
}

/* Call this and the next three with the lock of the store. */
static void release(answers *known) {
    if (!--known->users) {
        pthread_mutex_destroy(&known->lock);
        rx_arena_free(&known->arena);
        rx_free(known);
    }
}

static void release_held(rx_result_cache *cache) {
    while (cache->held.count) {
        release(cache->held.items[--cache->held.count]);
    }
}

static void empty(generation *old) {
    for (size_t i = 0; i < old->all.count; i++) {
        release(old->all.items[i]);
    }
    rx_arena_free(&old->arena);
}

static answers *make_recent(store *all, rx_text key) {
    answers *known = rx_text_map_get(&all->older.by_question, key);
    if (!known) {
        known = rx_calloc(1, sizeof *known);
        pthread_mutex_init(&known->lock, NULL);
    }
    known->users++;
    if (all->recent.all.count == GENERATION_CAPACITY) {
        empty(&all->older);
        all->older = all->recent;
        all->recent = (generation){0};
    }
    RX_PUSH(&all->recent.arena, all->recent.all, known);
    rx_text_map_put(&all->recent.arena, &all->recent.by_question, key, known);
    return known;
}

/* The caller gives up its lock. */
static answers *locked_answers(rx_result_cache *cache, const rx_query *query,
                               const rx_dialect *const *targets, size_t count) {
    rx_buffer written = key_for(query, targets, count);
    rx_text key = rx_buffer_text(&written);
    announcement *announced = rx_text_map_get(&cache->announced, key);
    if (announced) {
        rx_workers_claim(cache->workers, &announced->task);
    }
    store *all = store_of(cache);
    pthread_mutex_lock(&all->lock);
    answers *known = rx_text_map_get(&all->recent.by_question, key);
    known = known ? known : make_recent(all, key);
    if (!cache->held.count || cache->held.items[cache->held.count - 1] != known) {
        known->users++;
        if (!cache->keeps_answers) {
            release_held(cache);
        }
        RX_PUSH(&cache->arena, cache->held, known);
    }
    pthread_mutex_unlock(&all->lock);
    rx_buffer_free(&written);
    pthread_mutex_lock(&known->lock);
    return known;
}

const rx_analysis *rx_cached_results(rx_result_cache *cache, const rx_query *query,
                                     const rx_dialect *const *targets, size_t count) {
    answers *known = locked_answers(cache, query, targets, count);
    if (!known->results) {
        known->results = rx_analyze(&known->arena, query, targets, count);
        cache->misses++;
    }
    const rx_analysis *results = known->results;
    pthread_mutex_unlock(&known->lock);
    return results;
}

const rx_fix *rx_cached_fix(rx_result_cache *cache, const rx_fix_request *request) {
    rx_buffer circumstances = circumstances_of(request);
    answers *known =
        locked_answers(cache, &request->query, request->targets, request->target_count);
    rx_fix *fix = rx_text_map_get(&known->fixes, rx_buffer_text(&circumstances));
    if (!fix) {
        fix = RX_NEW(&known->arena, rx_fix);
        *fix = rx_find_fix(&known->arena, request);
        rx_text_map_put(&known->arena, &known->fixes, rx_buffer_text(&circumstances), fix);
    }
    pthread_mutex_unlock(&known->lock);
    rx_buffer_free(&circumstances);
    return fix;
}

static void answer_ahead(rx_task *task) {
    const announcement *item = (announcement *)task;
    const rx_fix_request *request = &item->request;
    rx_result_cache cache = {.store = item->store, .borrows_store = true};
    const rx_analysis *results =
        rx_cached_results(&cache, &request->query, request->targets, request->target_count);
    for (size_t i = 0; item->may_need_fix && i < request->target_count; i++) {
        if (results[i].severity >= RX_SEVERITY_WARNING) {
            rx_cached_fix(&cache, request);
            break;
        }
    }
    rx_result_cache_free(&cache);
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

static bool has_answers(store *all, rx_text key) {
    pthread_mutex_lock(&all->lock);
    bool has = rx_text_map_get(&all->recent.by_question, key) ||
               rx_text_map_get(&all->older.by_question, key);
    pthread_mutex_unlock(&all->lock);
    return has;
}

bool rx_result_cache_announce(rx_result_cache *cache, const rx_fix_request *request,
                              bool may_need_fix) {
    rx_buffer written = key_for(&request->query, request->targets, request->target_count);
    rx_text key = rx_buffer_text(&written);
    bool is_new = !rx_text_map_get(&cache->announced, key) && !has_answers(store_of(cache), key);
    if (is_new) {
        announcement *item = announcement_of(&cache->announced_arena, request);
        item->task.run = answer_ahead;
        item->store = cache->store;
        item->may_need_fix = may_need_fix && stands_alone(request);
        rx_text_map_put(&cache->announced_arena, &cache->announced, key, item);
        rx_workers_add(cache->workers, &item->task);
    }
    rx_buffer_free(&written);
    return is_new;
}

void rx_result_cache_settle(rx_result_cache *cache) {
    if (cache->announced.count) {
        rx_workers_clear(cache->workers);
        rx_arena_free(&cache->announced_arena);
        cache->announced = (rx_text_map){0};
    }
    cache->misses = 0;
}

void rx_result_cache_free(rx_result_cache *cache) {
    rx_result_cache_settle(cache);
    store *all = cache->store;
    if (cache->held.count) {
        pthread_mutex_lock(&all->lock);
        release_held(cache);
        pthread_mutex_unlock(&all->lock);
    }
    if (all && !cache->borrows_store) {
        empty(&all->recent);
        empty(&all->older);
        pthread_mutex_destroy(&all->lock);
        rx_free(all);
    }
    rx_arena_free(&cache->arena);
    *cache = (rx_result_cache){0};
}
