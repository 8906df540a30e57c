/* Walks two copies of a machine over the same text, and looks for a way from a state back to itself
 * on which they part. */
#include "regex/rewrite/machine.h"

typedef struct {
    size_t a, b;
    bool parted;
} pair;

typedef struct {
    rx_pool *pool;
    const rx_machine *machine;
    size_t *first_edge; /* of each state, and then the end */
    rx_arena arena;
    rx_table seen;
    RX_VECTOR(pair) open;
} walk;

static void advance(walk *w, pair from) {
    const rx_machine_edge *edges = w->machine->edges.items;
    for (size_t i = w->first_edge[from.a]; i < w->first_edge[from.a + 1]; i++) {
        for (size_t j = w->first_edge[from.b]; j < w->first_edge[from.b + 1]; j++) {
            pair to = {edges[i].to, edges[j].to, from.parted || edges[i].to != edges[j].to};
            if (edges[i].characters.bounds == edges[j].characters.bounds &&
                rx_table_put(&w->seen, (rx_key){(uint32_t)to.a, (uint32_t)to.b, to.parted}, 1)) {
                RX_PUSH(&w->arena, w->open, to);
            }
        }
        w->pool->work++;
    }
}

bool rx_machine_is_ambiguous(rx_pool *pool, const rx_machine *machine, uint64_t stop) {
    size_t states = machine->states.count;
    walk w = {.pool = pool, .machine = machine};
    w.first_edge = RX_NEW_ARRAY(&w.arena, size_t, states + 1);
    for (size_t state = 0, edge = 0; state < states; w.first_edge[++state] = edge) {
        while (edge < machine->edges.count && machine->edges.items[edge].from == state) {
            edge++;
        }
    }
    bool found = false;
    for (uint32_t state = 0; state < states && !found; state++) {
        w.open.count = 0;
        advance(&w, (pair){state, state, false});
        for (size_t i = 0; i < w.open.count && pool->work < stop; i++) {
            advance(&w, w.open.items[i]);
        }
        found = pool->work >= stop || rx_table_get(&w.seen, (rx_key){state, state, true});
        rx_table_free(&w.seen);
    }
    rx_arena_free(&w.arena);
    return found;
}
