/* Makes samples from a pattern: strings that match it, and near misses. */
#include "base/buffer.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "regex/analysis/model.h"
#include "verify/samples/sample.h"
#include "verify/samples/walk.h"

enum { MATCHES = 12, FLAWED = 16, EDITED = 2, TRIES = 100 };

typedef struct {
    rx_samples *samples;
    rx_pool *pool;
    rx_model model;
    rx_walker walker;
    rx_samples matches;
    size_t most_choices;
} generator;

/* The first model that has a tree: the source's, or else any dialect's. `pool` is empty. */
static rx_model read_pattern(rx_pool *pool, const rx_query *query, const rx_registry *registry) {
    rx_model model = rx_model_of(pool, query->source, query->context, query->pattern);
    for (size_t i = 0; !model.reading.root && i < rx_registry_count(registry); i++) {
        rx_pool_free(pool);
        rx_pool_init(pool);
        model = rx_model_of(pool, rx_registry_at(registry, i), RX_CONTEXT_REGEX, query->pattern);
    }
    return model;
}

static void find_matches(generator *g) {
    if (!rx_why_undecidable(&g->model)) {
        /* A walk may never meet what the look-arounds ask for. */
        rx_evidence shortest = rx_search(g->pool, g->model.language.values.exact, g->pool->nothing,
                                         RX_ALL_CHARACTERS, RX_SHORTEST_WITNESS_STEPS);
        if (shortest.outcome == RX_FOUND && shortest.text.length <= RX_MAX_GENERATED_BYTES) {
            rx_samples_add(&g->matches, shortest.text, RX_ORIGIN_GENERATED);
        }
    }
    for (size_t i = 0, misses = 0; i < TRIES && g->matches.list.count < MATCHES; i++) {
        rx_text text;
        if (!rx_walk(&g->walker, g->model.reading.root, RX_NO_FLAW, &text)) {
            continue;
        }
        g->most_choices = g->walker.choices > g->most_choices ? g->walker.choices : g->most_choices;
        if (rx_model_allows(g->pool, &g->model, text) != RX_MEMBER_NO) {
            rx_samples_add(&g->matches, text, RX_ORIGIN_GENERATED);
        } else if (misses++ < FLAWED) {
            rx_samples_add(g->samples, text, RX_ORIGIN_NEAR_MISS);
        }
    }
}

static void add_flawed(generator *g) {
    for (size_t i = 0; i < FLAWED && g->most_choices; i++) {
        size_t flaw = g->most_choices <= FLAWED ? i % g->most_choices
                                                : rx_walker_pick(&g->walker, g->most_choices);
        rx_text text;
        if (rx_walk(&g->walker, g->model.reading.root, flaw, &text)) {
            rx_samples_add(g->samples, text, RX_ORIGIN_NEAR_MISS);
        }
    }
}

static void add_joined(generator *g, rx_text first, rx_text second) {
    rx_buffer joined = {0};
    rx_buffer_add(&joined, first);
    rx_buffer_add(&joined, second);
    rx_samples_add(g->samples, rx_buffer_text(&joined), RX_ORIGIN_NEAR_MISS);
    rx_buffer_free(&joined);
}

static void add_other_case(generator *g, rx_text text) {
    char *swapped = rx_arena_copy(&g->pool->arena, text.data, text.length, 1);
    for (size_t i = 0; i < text.length; i++) {
        char lower = (char)(swapped[i] | ('a' - 'A'));
        swapped[i] = lower >= 'a' && lower <= 'z' ? swapped[i] ^ ('a' - 'A') : swapped[i];
    }
    rx_samples_add(g->samples, (rx_text){swapped, text.length}, RX_ORIGIN_NEAR_MISS);
}

/* The edits that tell anchors, searching and case folding apart. */
static void add_edits(generator *g, rx_text text) {
    static const char *const extras[] = {"x", " ", "\n"};
    for (size_t i = 0; i < RX_COUNT(extras); i++) {
        add_joined(g, text, rx_text_of(extras[i]));
        add_joined(g, rx_text_of(extras[i]), text);
    }
    size_t last = 0;
    for (size_t offset = 0; offset < text.length; rx_utf8_next(text, &offset)) {
        last = offset;
    }
    rx_samples_add(g->samples, rx_text_slice(text, 0, last), RX_ORIGIN_NEAR_MISS);
    add_joined(g, text, text);
    add_other_case(g, text);
}

void rx_samples_generate(rx_samples *samples, const rx_query *query, const rx_registry *registry) {
    rx_pool pool;
    rx_pool_init(&pool);
    rx_samples misses = {.arena = &pool.arena};
    generator g = {.samples = &misses,
                   .pool = &pool,
                   .model = read_pattern(&pool, query, registry),
                   .walker = {.arena = &pool.arena},
                   .matches = {.arena = &pool.arena}};
    if (g.model.reading.root) {
        find_matches(&g);
        add_flawed(&g);
    } else if (query->pattern.length <= RX_MAX_GENERATED_BYTES) {
        /* A library that takes the pattern may read it as literal text. */
        rx_samples_add(&g.matches, query->pattern, RX_ORIGIN_GENERATED);
    }
    for (size_t i = 0; i < g.matches.list.count && i < EDITED; i++) {
        add_edits(&g, g.matches.list.items[i].text);
    }
    rx_samples_add_all(samples, &g.matches);
    rx_samples_add_all(samples, &misses);
    rx_pool_free(&pool);
}
