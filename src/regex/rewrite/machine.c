#include "regex/rewrite/machine.h"

#include "base/limits.h"
#include "regex/automata/alphabet.h"
#include "regex/automata/search.h"
#include "regex/automata/step.h"

enum { DEAD = INT32_MAX };

typedef struct {
    rx_pool *pool;
    rx_machine *machine;
    rx_table known; /* from a pair of terms to its state plus one */
    uint64_t stop;
    bool failed;
} builder;

rx_sets rx_classes_of(rx_pool *pool, const rx_term *a, const rx_term *b) {
    rx_arena *arena = &pool->arena;
    rx_pool_allow(pool, RX_MAX_FIX_STEPS);
    rx_alphabet alphabet = rx_alphabet_of(arena, pool, a, b, RX_ALL_CHARACTERS);
    rx_set bounds = alphabet.bounds;
    rx_sets classes = {0};
    for (size_t r = 0; r < alphabet.representatives.count; r++) {
        uint32_t class = alphabet.classes[rx_set_rank(bounds, alphabet.representatives.items[r])];
        rx_sets ranges = {0};
        for (size_t i = 0; i <= bounds.count; i++) {
            uint32_t first = i ? bounds.bounds[i - 1] : 0;
            uint32_t end = i < bounds.count ? bounds.bounds[i] : RX_LAST_CODE_POINT + 1;
            if (alphabet.classes[i] == class && first < end) {
                RX_PUSH(arena, ranges, rx_set_range(arena, first, end - 1));
            }
        }
        rx_set members = rx_set_union_all(arena, ranges.items, ranges.count);
        RX_PUSH(arena, classes, rx_set_intersection(arena, members, rx_set_scalars));
    }
    return classes;
}

static rx_evidence find_text(builder *b, const rx_term *within, const rx_term *without) {
    rx_evidence found = {RX_UNDECIDED, {"", 0}};
    if (b->pool->work < b->stop) {
        found = rx_search(b->pool, within, without, RX_ALL_CHARACTERS, b->stop - b->pool->work);
    }
    b->failed |= found.outcome == RX_UNDECIDED;
    return found;
}

static const rx_term *texts_of(rx_pool *pool, const rx_machine_state *state) {
    return state->is_settled ? state->plain : rx_term_and(pool, state->condition, state->plain);
}

static bool have_same_texts(builder *b, const rx_machine_state *x, const rx_machine_state *y) {
    const rx_term *first = texts_of(b->pool, x);
    const rx_term *second = texts_of(b->pool, y);
    return first->accepts == second->accepts && rx_holds(b->pool, first, y->sample) == RX_FOUND &&
           rx_holds(b->pool, second, x->sample) == RX_FOUND &&
           find_text(b, first, second).outcome == RX_ABSENT &&
           find_text(b, second, first).outcome == RX_ABSENT;
}

static uint32_t add_state(builder *b, const rx_term *condition, const rx_term *plain) {
    rx_machine *machine = b->machine;
    rx_evidence any = find_text(b, rx_term_and(b->pool, condition, plain), b->pool->nothing);
    if (any.outcome != RX_FOUND) {
        return DEAD;
    }
    rx_evidence failing = find_text(b, plain, condition);
    /* Each character on the way to where the condition fails needs a state. */
    b->failed |= failing.text.length > any.text.length + RX_MAX_FIX_STATES * RX_UTF8_MAX_BYTES;
    rx_machine_state state = {condition, plain, any.text, failing.outcome == RX_ABSENT};
    for (size_t i = 0; i < machine->states.count && !b->failed; i++) {
        if (have_same_texts(b, &machine->states.items[i], &state)) {
            return (uint32_t)i;
        }
    }
    b->failed |= machine->states.count == RX_MAX_FIX_STATES;
    RX_PUSH(&b->pool->arena, machine->states, state);
    return (uint32_t)machine->states.count - 1;
}

static void add_edge(builder *b, size_t from, rx_set characters, const rx_term *condition,
                     const rx_term *plain) {
    rx_key key = {condition->id, plain->id, 0};
    uint32_t to = rx_table_get(&b->known, key);
    if (!to) {
        to = add_state(b, condition, plain) + 1;
        rx_table_put(&b->known, key, to);
    }
    if (to - 1 != DEAD) {
        RX_PUSH(&b->pool->arena, b->machine->edges, (rx_machine_edge){from, to - 1, characters});
    }
}

static void unfold(builder *b, size_t from, rx_set characters, bool splits) {
    rx_pool *pool = b->pool;
    rx_machine_state state = b->machine->states.items[from];
    rx_pool_allow(pool, RX_MAX_FIX_STEPS);
    const rx_term *plain = rx_step(pool, state.plain, characters.bounds[0]);
    const rx_term *condition = rx_step(pool, state.condition, characters.bounds[0]);
    b->failed |= pool->spent;
    if (plain == pool->nothing || condition == pool->nothing) {
        return;
    }
    bool has_threads = splits && plain->kind == RX_TERM_OR;
    for (size_t i = 0; i < (has_threads ? plain->count : 1) && !b->failed; i++) {
        add_edge(b, from, characters, condition, has_threads ? plain->parts[i] : plain);
    }
}

bool rx_machine_build(rx_pool *pool, const rx_term *condition, const rx_term *plain, bool splits,
                      uint64_t stop, rx_machine *machine) {
    *machine = (rx_machine){0};
    builder b = {.pool = pool, .machine = machine, .stop = stop};
    rx_sets classes = rx_classes_of(pool, condition, plain);
    add_state(&b, condition, plain);
    for (size_t from = 0; from < machine->states.count && !b.failed; from++) {
        for (size_t i = 0; !machine->states.items[from].is_settled && i < classes.count; i++) {
            unfold(&b, from, classes.items[i], splits);
        }
    }
    rx_table_free(&b.known);
    return !b.failed;
}
