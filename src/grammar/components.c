#include "grammar/components.h"

/* Tarjan's search. A node is open from its visit until it gets a component. */
typedef struct {
    rx_arena arena;
    const rx_indexes *edges;
    rx_components found;
    uint32_t *visit, *lowest, *next_edge;
    rx_indexes path, open;
    uint32_t visits, ordered;
} search;

static void enter(search *s, uint32_t node) {
    s->visit[node] = s->lowest[node] = ++s->visits;
    RX_PUSH(&s->arena, s->path, node);
    RX_PUSH(&s->arena, s->open, node);
}

static void close_component(search *s, uint32_t root) {
    bool has_several = s->open.items[s->open.count - 1] != root;
    uint32_t node = 0;
    do {
        node = s->open.items[--s->open.count];
        s->found.component[node] = s->visit[root];
        s->found.is_recursive[node] |= has_several;
        s->found.order[s->ordered++] = node;
    } while (node != root);
}

static void lower(uint32_t *lowest, uint32_t visit) {
    *lowest = visit < *lowest ? visit : *lowest;
}

static void search_from(search *s, uint32_t first) {
    for (enter(s, first); s->path.count;) {
        uint32_t node = s->path.items[s->path.count - 1];
        if (s->next_edge[node] < s->edges[node].count) {
            uint32_t next = s->edges[node].items[s->next_edge[node]++];
            s->found.is_recursive[node] |= next == node;
            if (!s->visit[next]) {
                enter(s, next);
            } else if (!s->found.component[next]) {
                lower(&s->lowest[node], s->visit[next]);
            }
            continue;
        }
        if (--s->path.count) {
            lower(&s->lowest[s->path.items[s->path.count - 1]], s->lowest[node]);
        }
        if (s->lowest[node] == s->visit[node]) {
            close_component(s, node);
        }
    }
}

rx_components rx_find_components(rx_arena *arena, const rx_indexes *edges, size_t count) {
    search s = {.edges = edges,
                .found = {RX_NEW_ARRAY(arena, uint32_t, count),
                          RX_NEW_ARRAY(arena, uint32_t, count), RX_NEW_ARRAY(arena, bool, count)}};
    s.visit = RX_NEW_ARRAY(&s.arena, uint32_t, count);
    s.lowest = RX_NEW_ARRAY(&s.arena, uint32_t, count);
    s.next_edge = RX_NEW_ARRAY(&s.arena, uint32_t, count);
    for (uint32_t node = 0; node < count; node++) {
        if (!s.visit[node]) {
            search_from(&s, node);
        }
    }
    rx_arena_free(&s.arena);
    return s.found;
}

rx_components rx_rule_components(rx_arena *arena, const rx_grammar *grammar) {
    rx_arena scratch = {0};
    rx_indexes *edges = RX_NEW_ARRAY(&scratch, rx_indexes, grammar->rules.count);
    rx_expressions references = {0};
    for (size_t i = 0; i < grammar->rules.count; i++) {
        references.count = 0;
        rx_expression_list(&scratch, grammar->rules.items[i].body, RX_EXPRESSION_RULE, &references);
        for (size_t j = 0; j < references.count; j++) {
            RX_PUSH(&scratch, edges[i], references.items[j]->rule);
        }
    }
    rx_components found = rx_find_components(arena, edges, grammar->rules.count);
    rx_arena_free(&scratch);
    return found;
}
