/* From an automaton to a term, by taking out one state after another and labelling the edges that
 * go round it. The order decides how long the term gets, so several are tried. */
#include "regex/rewrite/machine.h"

typedef enum { CHEAPEST_FIRST, SETTLED_LAST, FARTHEST_FIRST, NEAREST_FIRST, ORDER_COUNT } order;

/* Beyond the machine's states come an entry and an exit. */
typedef struct {
    rx_tidier *tidier;
    const rx_machine *machine;
    size_t count;
    const rx_term **labels;
    bool *gone;
} graph;

static const rx_term **label(const graph *g, size_t from, size_t to) {
    return &g->labels[from * g->count + to];
}

static bool has_edge(const graph *g, size_t from, size_t to) {
    return from != to && !g->gone[from] && !g->gone[to] &&
           *label(g, from, to) != g->tidier->pool->nothing;
}

static graph graph_of(rx_arena *arena, rx_tidier *tidier, const rx_machine *machine) {
    rx_pool *pool = tidier->pool;
    size_t entry = machine->states.count;
    graph g = {tidier, machine, entry + 2, NULL, RX_NEW_ARRAY(arena, bool, entry + 2)};
    g.labels = RX_NEW_ARRAY(arena, const rx_term *, g.count *g.count);
    for (size_t i = 0; i < g.count * g.count; i++) {
        g.labels[i] = pool->nothing;
    }
    *label(&g, entry, 0) = pool->empty;
    for (size_t i = 0; i < entry; i++) {
        const rx_machine_state *state = &machine->states.items[i];
        if (state->is_settled) {
            *label(&g, i, entry + 1) = rx_tidy(tidier, state->plain);
        } else if (state->plain->accepts && state->condition->accepts) {
            *label(&g, i, entry + 1) = pool->empty;
        }
    }
    for (size_t i = 0; i < machine->edges.count; i++) {
        const rx_machine_edge *edge = &machine->edges.items[i];
        const rx_term **known = label(&g, edge->from, edge->to);
        *known = rx_term_set(pool, rx_set_union(&pool->arena, (*known)->set, edge->characters));
    }
    return g;
}

/* How much the labels would grow without `state`. */
static uint64_t cost_of(const graph *g, size_t state) {
    uint64_t ins = 0;
    uint64_t outs = 0;
    uint64_t in_size = 0;
    uint64_t out_size = 0;
    for (size_t other = 0; other < g->count; other++) {
        if (has_edge(g, other, state)) {
            ins++;
            in_size += rx_tidy_size(g->tidier, *label(g, other, state));
        }
        if (has_edge(g, state, other)) {
            outs++;
            out_size += rx_tidy_size(g->tidier, *label(g, state, other));
        }
    }
    uint64_t loop = rx_tidy_size(g->tidier, *label(g, state, state));
    return ins && outs ? in_size * (outs - 1) + out_size * (ins - 1) + loop * (ins * outs - 1) : 0;
}

static size_t next_to_go(const graph *g, order order) {
    size_t states = g->machine->states.count;
    size_t best = 0;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < states; i++) {
        if (g->gone[i]) {
            continue;
        }
        uint64_t cost = order == FARTHEST_FIRST ? states - i : i;
        if (order == CHEAPEST_FIRST || order == SETTLED_LAST) {
            bool waits = order == SETTLED_LAST && g->machine->states.items[i].is_settled;
            cost = cost_of(g, i) + (waits ? UINT32_MAX : 0);
        }
        if (cost <= least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

/* False if a label has reached `size`. */
static bool eliminate(const graph *g, size_t state, uint32_t size) {
    rx_tidier *t = g->tidier;
    const rx_term *loop = rx_tidy_star(t, *label(g, state, state));
    for (size_t from = 0; from < g->count; from++) {
        for (size_t to = 0; has_edge(g, from, state) && to < g->count; to++) {
            if (!has_edge(g, state, to)) {
                continue;
            }
            const rx_term *into = rx_tidy_cat(t, *label(g, from, state), loop);
            const rx_term **around = label(g, from, to);
            *around = rx_tidy_or(t, *around, rx_tidy_cat(t, into, *label(g, state, to)));
            if (rx_tidy_size(t, *around) >= size || t->pool->work > t->pool->deadline) {
                return false;
            }
        }
    }
    g->gone[state] = true;
    return true;
}

const rx_term *rx_machine_to_term(rx_tidier *tidier, const rx_machine *machine, uint32_t size,
                                  uint64_t stop) {
    rx_pool *pool = tidier->pool;
    size_t states = machine->states.count;
    const rx_term *best = states ? NULL : pool->nothing;
    for (order order = 0; states && order < ORDER_COUNT && pool->work < stop; order++) {
        rx_arena arena = {0};
        rx_pool_allow(pool, stop - pool->work);
        graph g = graph_of(&arena, tidier, machine);
        size_t left = states;
        /* A label can shrink again when another joins it. */
        while (left > 0 && eliminate(&g, next_to_go(&g, order), 2 * size)) {
            left--;
        }
        const rx_term *term = *label(&g, states, states + 1);
        if (left == 0 && rx_tidy_size(tidier, term) < size) {
            best = term;
            size = rx_tidy_size(tidier, term);
        }
        rx_arena_free(&arena);
    }
    return best;
}
