/* Finds a text of a given length without a counter in the term. The states that are reached after
 * each number of characters form a level. Once a level comes again, all later ones repeat too, so
 * the time does not grow with the length. */
#include "schema/text_lengths.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/text_map.h"
#include "regex/analysis/lengths.h"
#include "regex/automata/alphabet.h"
#include "regex/automata/step.h"

/* Up to FEW_CHARACTERS a counter is cheap, and past MANY_CHARACTERS it is the last resort. */
enum { FEW_CHARACTERS = 4, MANY_CHARACTERS = 1000, FIRST_SHARE = 16, STEPS_PER_STATE = 6 };

typedef struct {
    uint32_t to, character;
} edge;

typedef struct {
    const rx_term *within, *without;
    uint32_t first_edge, edge_count; /* the most readable first, and one to each state */
    uint32_t mark;
    bool has_edges;
} state;

typedef struct {
    const uint32_t *states; /* in the order of their numbers */
    size_t count, length;
    bool accepts;
} level;

typedef struct {
    rx_pool *pool;
    rx_arena arena;
    rx_alphabet alphabet;
    rx_table numbers; /* of the states, from 1 */
    RX_VECTOR(state) states;
    RX_VECTOR(edge) edges;
    RX_VECTOR(const level *) levels;
    rx_text_map known_levels;
    size_t period; /* of the last levels; 0 until one comes again */
    uint32_t last_mark;
} search;

static bool accepts(const state *at) {
    return at->within->accepts && !at->without->accepts;
}

/* Adds an edge to each thread of `within` that does not have the last mark yet. */
static void add_edges(search *s, const rx_term *within, const rx_term *without,
                      uint32_t character) {
    for (size_t i = 0; within->kind == RX_TERM_OR && i < within->count; i++) {
        add_edges(s, within->parts[i], without, character);
    }
    if (within->kind == RX_TERM_OR || within == s->pool->nothing || within == without ||
        without == s->pool->all) {
        return;
    }
    rx_key key = {within->id, without->id, 0};
    uint32_t number = rx_table_get(&s->numbers, key);
    if (!number) {
        RX_PUSH(&s->arena, s->states, (state){.within = within, .without = without});
        rx_table_put(&s->numbers, key, number = (uint32_t)s->states.count);
        s->pool->work += STEPS_PER_STATE;
    }
    if (s->states.items[number - 1].mark != s->last_mark) {
        s->states.items[number - 1].mark = s->last_mark;
        RX_PUSH(&s->arena, s->edges, (edge){number - 1, character});
    }
}

static void try_characters(search *s, state from, rx_characters characters) {
    s->pool->work += characters.count / 8;
    for (size_t i = 0; i < characters.count && !s->pool->spent; i++) {
        const rx_term *within = rx_step(s->pool, from.within, characters.items[i]);
        if (within != s->pool->nothing) {
            add_edges(s, within, rx_step(s->pool, from.without, characters.items[i]),
                      characters.items[i]);
        }
    }
}

static void find_edges(search *s, uint32_t number) {
    state from = s->states.items[number];
    if (from.has_edges || !rx_pool_enter(s->pool)) {
        return;
    }
    from.first_edge = (uint32_t)s->edges.count;
    s->last_mark++;
    try_characters(s, from, s->alphabet.representatives);
    try_characters(
        s, from,
        rx_alphabet_by_escapes(&s->arena, s->pool, &s->alphabet, from.within, from.without));
    from.edge_count = (uint32_t)s->edges.count - from.first_edge;
    from.has_edges = true;
    s->states.items[number] = from;
    rx_pool_leave(s->pool);
}

static int by_number(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

/* Adds the level that the edges of `from` lead to, or else sets the period. */
static void add_level(search *s, const uint32_t *from, size_t count) {
    RX_VECTOR(uint32_t) next = {0};
    bool has_end = false;
    s->last_mark++;
    for (size_t i = 0; i < count; i++) {
        const state *at = &s->states.items[from[i]];
        s->pool->work += 1 + at->edge_count / 4;
        for (const edge *e = s->edges.items + at->first_edge;
             e < s->edges.items + at->first_edge + at->edge_count; e++) {
            state *to = &s->states.items[e->to];
            if (to->mark != s->last_mark) {
                to->mark = s->last_mark;
                has_end |= accepts(to);
                RX_PUSH(&s->arena, next, e->to);
            }
        }
    }
    if (next.count > 1) {
        qsort(next.items, next.count, sizeof *next.items, by_number);
    }
    rx_text key = {next.count ? (const char *)next.items : "", next.count * sizeof *next.items};
    const level *known = rx_text_map_get(&s->known_levels, key);
    if (known) {
        s->period = s->levels.count - known->length;
        return;
    }
    level *added = RX_NEW(&s->arena, level);
    *added = (level){next.items, next.count, s->levels.count, has_end};
    rx_text_map_put(&s->arena, &s->known_levels, key, added);
    RX_PUSH(&s->arena, s->levels, added);
}

/* NULL once the steps are spent. */
static const level *level_at(search *s, uint64_t length) {
    while (!s->period && s->levels.count <= length && rx_pool_enter(s->pool)) {
        const level *last = s->levels.items[s->levels.count - 1];
        for (size_t i = 0; i < last->count; i++) {
            find_edges(s, last->states[i]);
        }
        add_level(s, last->states, last->count);
        rx_pool_leave(s->pool);
    }
    if (s->pool->spent) {
        return NULL;
    }
    size_t first = s->levels.count - s->period;
    return s->levels
        .items[length < s->levels.count ? length : first + (length - first) % s->period];
}

typedef struct {
    uint32_t from;
    const edge *by;
} move;

typedef RX_VECTOR(move) moves;

/* For each of the states, its first edge to one with the last mark. Those that have one then get
 * a new mark. */
static moves moves_to_marked(search *s, const uint32_t *states, size_t count) {
    moves found = {0};
    for (size_t i = 0; i < count; i++) {
        const state *at = &s->states.items[states[i]];
        for (size_t j = at->first_edge; j < at->first_edge + at->edge_count; j++) {
            if (s->states.items[s->edges.items[j].to].mark == s->last_mark) {
                RX_PUSH(&s->arena, found, (move){states[i], &s->edges.items[j]});
                break;
            }
        }
    }
    s->last_mark++;
    for (size_t i = 0; i < found.count; i++) {
        s->states.items[found.items[i].from].mark = s->last_mark;
    }
    s->pool->work += count;
    return found;
}

/* The most readable text of a length whose level accepts. NULL data if the steps do not suffice. */
static rx_text spell(search *s, size_t length) {
    const level *last = level_at(s, length);
    moves *ways = RX_NEW_ARRAY(&s->arena, moves, length + 1);
    s->last_mark++;
    for (size_t i = 0; i < last->count; i++) {
        state *at = &s->states.items[last->states[i]];
        at->mark = accepts(at) ? s->last_mark : 0;
    }
    for (size_t i = length; i > 0; i--) {
        const level *before = level_at(s, i - 1);
        ways[i] = moves_to_marked(s, before->states, before->count);
        if (s->pool->work > s->pool->deadline) {
            return (rx_text){0};
        }
    }
    uint32_t at = 0;
    ways[0] = moves_to_marked(s, &at, 1);
    rx_buffer text = {0};
    for (size_t i = 0; i <= length; i++) {
        for (size_t j = 0; j < ways[i].count; j++) {
            const move *way = &ways[i].items[j];
            if (way->from == at) {
                at = way->by->to;
                if (i) {
                    rx_buffer_add_code_point(&text, way->by->character);
                }
                break;
            }
        }
    }
    return rx_buffer_finish(&text, &s->pool->arena);
}

static rx_evidence find_shortest(search *s, const rx_text_question *q) {
    for (uint64_t length = q->lengths.min;
         q->lengths.max == RX_UNBOUNDED || length <= q->lengths.max; length++) {
        const level *at = level_at(s, length);
        if (at && at->accepts) {
            rx_text text = length <= q->most_characters ? spell(s, length) : (rx_text){0};
            return (rx_evidence){text.data || length > q->most_characters ? RX_FOUND : RX_UNDECIDED,
                                 text};
        }
        if (!at) {
            return (rx_evidence){.outcome = RX_UNDECIDED};
        }
        if (s->period && length >= s->levels.count && length - q->lengths.min >= s->period) {
            break;
        }
    }
    return (rx_evidence){.outcome = RX_ABSENT};
}

static rx_evidence search_by_levels(rx_pool *pool, const rx_text_question *q, uint64_t steps) {
    search s = {.pool = pool, .last_mark = 1};
    rx_pool_allow(pool, steps);
    s.alphabet = rx_alphabet_of(&s.arena, pool, q->within, q->without, q->repertoire);
    /* State 0 only leads to those of level 0. */
    RX_PUSH(&s.arena, s.states, (state){.has_edges = true});
    s.edges.items = rx_arena_grow(&s.arena, NULL, &s.edges.capacity, sizeof(edge));
    add_edges(&s, q->within, q->without, 0);
    s.states.items[0].edge_count = (uint32_t)s.edges.count;
    add_level(&s, &(uint32_t){0}, 1);
    rx_evidence found = find_shortest(&s, q);
    rx_table_free(&s.numbers);
    rx_arena_free(&s.arena);
    return found;
}

/* A search can skip more where the counter is alone in the term that must not match. */
static rx_evidence search_by_counter(rx_pool *pool, const rx_text_question *q, uint64_t steps) {
    rx_width lengths = q->lengths;
    const rx_term *within = q->within;
    const rx_term *without = q->without;
    rx_pool_allow(pool, steps);
    if (without == pool->nothing && lengths.min && lengths.max == RX_UNBOUNDED) {
        without = rx_term_of_lengths(pool, (rx_width){0, lengths.min - 1});
    } else if (without == pool->nothing && !lengths.min && lengths.max != RX_UNBOUNDED) {
        without = rx_term_of_lengths(pool, (rx_width){lengths.max + 1, RX_UNBOUNDED});
    } else {
        within = rx_term_and(pool, within, rx_term_of_lengths(pool, lengths));
    }
    return rx_search(pool, within, without, q->repertoire, steps);
}

rx_evidence rx_search_with_lengths(rx_pool *pool, const rx_text_question *q, uint64_t steps) {
    uint32_t count = q->lengths.max == RX_UNBOUNDED ? q->lengths.min : q->lengths.max;
    rx_evidence found = {.outcome = q->lengths.min > q->lengths.max ? RX_ABSENT : RX_UNDECIDED};
    /* Levels need every state, which for a pattern with counts of its own may be far more. */
    if (found.outcome == RX_UNDECIDED && count > FEW_CHARACTERS) {
        found = search_by_levels(pool, q, steps / FIRST_SHARE);
    }
    if (found.outcome == RX_UNDECIDED && count > MANY_CHARACTERS) {
        found = search_by_counter(pool, q, steps / FIRST_SHARE);
        found = found.outcome == RX_UNDECIDED ? search_by_levels(pool, q, steps) : found;
    }
    return found.outcome == RX_UNDECIDED ? search_by_counter(pool, q, steps) : found;
}
