/* Finds a short text for each node, by Knuth's extension of Dijkstra's search to grammars. */
#include "grammar/compiled_grammar.h"

typedef struct {
    uint32_t length, node, child;
} offer;

typedef struct {
    rx_arena arena;
    RX_VECTOR(offer) heap;
} queue;

static bool is_before(offer a, offer b) {
    return a.length != b.length ? a.length < b.length : a.child < b.child;
}

static void put(queue *q, uint64_t length, uint32_t node, uint32_t child) {
    offer added = {length < RX_NO_TEXT ? (uint32_t)length : RX_NO_TEXT - 1, node, child};
    RX_PUSH(&q->arena, q->heap, added);
    size_t at = q->heap.count - 1;
    for (; at && is_before(added, q->heap.items[(at - 1) / 2]); at = (at - 1) / 2) {
        q->heap.items[at] = q->heap.items[(at - 1) / 2];
    }
    q->heap.items[at] = added;
}

static offer take(queue *q) {
    offer *heap = q->heap.items;
    offer first = heap[0];
    offer last = heap[--q->heap.count];
    size_t at = 0;
    for (size_t child = 1; child < q->heap.count; at = child, child = child * 2 + 1) {
        child += child + 1 < q->heap.count && is_before(heap[child + 1], heap[child]);
        if (!is_before(heap[child], last)) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static void offer_alone(queue *q, rx_shared_terms *shared, const rx_grammar_node *node,
                        uint32_t index) {
    if (node->term && rx_term_has_text(shared, node->term)) {
        put(q, node->text.data ? node->text.length : !node->term->accepts, index, 0);
    } else if ((node->kind == RX_GRAMMAR_NODE_SEQUENCE && !node->children.count) ||
               (node->kind == RX_GRAMMAR_NODE_REPEAT && !node->min)) {
        put(q, 0, index, 0);
    }
}

/* Those of node i are `items[starts[i]]` up to `items[starts[i + 1]]`. */
typedef struct {
    uint32_t *starts, *items;
} parent_lists;

static parent_lists list_parents(rx_arena *arena, const rx_grammar_node *all, size_t count) {
    uint32_t *starts = RX_NEW_ARRAY(arena, uint32_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < all[i].children.count; j++) {
            starts[all[i].children.items[j]]++;
        }
    }
    for (size_t i = 0; i < count; i++) {
        starts[i + 1] += starts[i];
    }
    uint32_t *items = RX_NEW_ARRAY(arena, uint32_t, starts[count]);
    for (size_t i = count; i-- > 0;) {
        for (size_t j = 0; j < all[i].children.count; j++) {
            items[--starts[all[i].children.items[j]]] = (uint32_t)i;
        }
    }
    return (parent_lists){starts, items};
}

void rx_measure_nodes(rx_compiled_grammar *compiled) {
    rx_grammar_node *all = compiled->nodes.items;
    size_t count = compiled->nodes.count;
    queue q = {0};
    parent_lists parents = list_parents(&q.arena, all, count);
    uint32_t *measured = RX_NEW_ARRAY(&q.arena, uint32_t, count);
    uint64_t *sums = RX_NEW_ARRAY(&q.arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        all[i].length = RX_NO_TEXT;
        offer_alone(&q, compiled->shared, &all[i], i);
    }
    while (q.heap.count) {
        offer best = take(&q);
        if (all[best.node].length != RX_NO_TEXT) {
            continue;
        }
        all[best.node].length = best.length;
        all[best.node].shortest_child = best.child;
        for (size_t i = parents.starts[best.node]; i < parents.starts[best.node + 1]; i++) {
            uint32_t index = parents.items[i];
            const rx_grammar_node *parent = &all[index];
            sums[index] += best.length;
            if (parent->kind != RX_GRAMMAR_NODE_SEQUENCE) {
                uint64_t times = parent->kind == RX_GRAMMAR_NODE_REPEAT ? parent->min : 1;
                put(&q, times * best.length, index, best.node);
            } else if (++measured[index] == parent->children.count) {
                put(&q, sums[index], index, best.node);
            }
        }
    }
    rx_arena_free(&q.arena);
}

static rx_text text_of_term(rx_shared_terms *shared, const rx_term *term) {
    rx_pool *pool = &shared->pool;
    uint64_t before = pool->work;
    rx_evidence found = rx_search(pool, term, pool->nothing, RX_ALL_CHARACTERS, RX_MAX_BLAME_STEPS);
    rx_spend_steps(shared, pool->work - before);
    return found.outcome == RX_FOUND ? found.text : (rx_text){0};
}

static bool add_text(rx_shared_terms *shared, rx_text added, rx_characters *text) {
    if (!added.data || text->count + added.length > RX_MAX_GRAMMAR_WITNESS_BYTES) {
        return false;
    }
    rx_add_characters(&shared->pool.arena, text, added);
    return true;
}

static bool is_symbol(const rx_term *term) {
    return term->kind == RX_TERM_SET && term->set.bounds[0] >= RX_FIRST_SYMBOL;
}

bool rx_add_text_of_term(rx_shared_terms *shared, const rx_term *term, rx_characters *text) {
    if (is_symbol(term)) {
        RX_PUSH(&shared->pool.arena, *text, term->set.bounds[0]);
        return text->count < RX_MAX_GRAMMAR_WITNESS_BYTES;
    }
    return term->accepts || add_text(shared, text_of_term(shared, term), text);
}

static bool add_terminal(rx_shared_terms *shared, rx_grammar_node *terminal, rx_characters *text) {
    if (is_symbol(terminal->term)) {
        return rx_add_text_of_term(shared, terminal->term, text);
    }
    terminal->text = terminal->text.data ? terminal->text : text_of_term(shared, terminal->term);
    return add_text(shared, terminal->text, text);
}

bool rx_add_text_of_node(rx_compiled_grammar *compiled, uint32_t node, rx_characters *text) {
    rx_arena scratch = {0};
    rx_indexes left = {0};
    bool fits = compiled->nodes.items[node].length <= RX_MAX_GRAMMAR_WITNESS_BYTES;
    RX_PUSH(&scratch, left, node);
    while (fits && left.count) {
        rx_grammar_node *next = &compiled->nodes.items[left.items[--left.count]];
        fits = rx_spend_steps(compiled->shared, 1);
        if (!next->length) {
            continue;
        }
        if (next->term) {
            fits = fits && add_terminal(compiled->shared, next, text);
        } else if (next->kind == RX_GRAMMAR_NODE_SEQUENCE) {
            for (size_t i = next->children.count; i-- > 0;) {
                RX_PUSH(&scratch, left, next->children.items[i]);
            }
        } else {
            for (size_t i = next->kind == RX_GRAMMAR_NODE_REPEAT ? next->min : 1; i > 0; i--) {
                RX_PUSH(&scratch, left, next->shortest_child);
            }
        }
    }
    rx_arena_free(&scratch);
    return fits;
}

/* For each node that the start leads to, the one before it on a short way there, from 1. */
static uint32_t *find_parents(rx_arena *arena, const rx_compiled_grammar *compiled) {
    uint32_t *parents = RX_NEW_ARRAY(arena, uint32_t, compiled->nodes.count);
    rx_indexes met = {0};
    RX_PUSH(arena, met, compiled->start);
    for (size_t i = 0; i < met.count; i++) {
        const rx_grammar_node *node = &compiled->nodes.items[met.items[i]];
        for (size_t j = 0; node->length != RX_NO_TEXT && j < node->children.count; j++) {
            uint32_t child = node->children.items[j];
            if (!parents[child]) {
                parents[child] = met.items[i] + 1;
                RX_PUSH(arena, met, child);
            }
        }
    }
    return parents;
}

bool rx_add_text_before_rule(rx_compiled_grammar *compiled, uint32_t rule, rx_characters *text) {
    uint32_t body = compiled->bodies[rule];
    if (body == RX_NO_RULE || !rx_spend_steps(compiled->shared, compiled->nodes.count)) {
        return false;
    }
    rx_arena scratch = {0};
    const uint32_t *parents = find_parents(&scratch, compiled);
    rx_indexes way = {0};
    for (uint32_t at = body + 1; at; at = parents[at - 1]) {
        RX_PUSH(&scratch, way, at - 1);
    }
    bool fits = parents[body];
    for (size_t i = way.count - 1; fits && i > 0; i--) {
        const rx_grammar_node *outer = &compiled->nodes.items[way.items[i]];
        const uint32_t *child = outer->children.items;
        for (; fits && outer->kind == RX_GRAMMAR_NODE_SEQUENCE && *child != way.items[i - 1];
             child++) {
            fits = rx_add_text_of_node(compiled, *child, text);
        }
    }
    rx_arena_free(&scratch);
    return fits;
}
