#include "grammar/differences.h"

enum { THREADS_FOR_A_TRY = 3, STEPS_PER_PAIR = 6 };

typedef struct {
    rx_grammar_state *states[2];
    uint32_t from, character; /* for one of the first, `from` is itself */
    const rx_expression *terminal;
} pair;

typedef struct {
    rx_arena scratch;
    rx_shared_terms *shared;
    rx_recognizer *sides[2];
    rx_starts starts;
    RX_VECTOR(pair) pairs;
    rx_table seen;
    rx_text_map told;
    rx_grammar_differences found;
} search;

static rx_characters text_to(search *s, uint32_t index) {
    size_t length = 0;
    uint32_t first = index;
    for (; s->pairs.items[first].from != first; first = s->pairs.items[first].from) {
        length++;
    }
    rx_characters start = first ? s->starts.items[first - 1] : (rx_characters){0};
    length += start.count;
    rx_characters text = {RX_NEW_ARRAY(&s->shared->pool.arena, uint32_t, length), length, length};
    for (; index != first; index = s->pairs.items[index].from) {
        text.items[--length] = s->pairs.items[index].character;
    }
    for (size_t i = 0; i < start.count; i++) {
        text.items[i] = start.items[i];
    }
    rx_spend_steps(s->shared, text.count);
    return text;
}

static bool is_told(const search *s, size_t side, const rx_expression *terminal) {
    uintptr_t key[] = {side, (uintptr_t)terminal};
    return rx_text_map_get(&s->told, RX_BYTES_OF(key));
}

static void tell(search *s, size_t side, const rx_expression *terminal, rx_characters text) {
    uintptr_t key[] = {side, (uintptr_t)terminal};
    rx_text_map_put(&s->scratch, &s->told, RX_BYTES_OF(key), s);
    rx_witness_kind kind = side ? RX_WITNESS_GAINED : RX_WITNESS_LOST;
    RX_PUSH(&s->shared->pool.arena, s->found.items, (rx_grammar_difference){kind, text, terminal});
}

/* Only `side` is left, so any way to the end will do. */
static bool try_to_end(search *s, uint32_t index, size_t side) {
    rx_recognizer *r = s->sides[side];
    pair at = s->pairs.items[index];
    const rx_threads *threads = &at.states[side]->threads;
    for (size_t i = 0; i < threads->count && i < THREADS_FOR_A_TRY; i++) {
        rx_characters text = text_to(s, index);
        if (rx_add_text_of_thread(r, threads->items[i], &text) &&
            rx_state_accepts(r, rx_state_after_text(r, text)) && s->shared->steps) {
            tell(s, side, at.terminal, text);
            return true;
        }
    }
    return false;
}

/* The terminal that takes `character` in `state`. */
static const rx_expression *terminal_taking(rx_recognizer *r, rx_grammar_state *state,
                                            uint32_t character) {
    const rx_grammar_state *taking = rx_threads_taking(r, state, character);
    return taking ? r->compiled->nodes.items[taking->threads.items[0].node].written : NULL;
}

static void check_rivals(search *s, const rx_recognizer *r, const rx_grammar_state *state) {
    size_t of_schemas = 0;
    for (size_t i = 0; i < state->threads.count; i++) {
        of_schemas += r->compiled->nodes.items[state->threads.items[i].node].part != 0;
    }
    s->found.has_rival |= of_schemas && of_schemas < state->threads.count;
}

static void step(search *s, uint32_t from, uint32_t character) {
    pair at = s->pairs.items[from];
    pair next = {.from = from, .character = character, .terminal = at.terminal};
    uint32_t ids[2];
    for (size_t side = 0; side < 2; side++) {
        next.states[side] = rx_state_after(s->sides[side], at.states[side], character);
        ids[side] = next.states[side] ? next.states[side]->id + 1 : 0;
    }
    if ((!ids[0] && !ids[1]) || !rx_table_put(&s->seen, (rx_key){ids[0], ids[1], 0}, 1)) {
        return;
    }
    if (at.states[0] && at.states[1]) {
        size_t side = !ids[0];
        next.terminal = terminal_taking(s->sides[side], at.states[side], character);
    }
    RX_PUSH(&s->scratch, s->pairs, next);
}

/* Returns whether the search has to go on from there. */
static bool examine(search *s, uint32_t index) {
    pair at = s->pairs.items[index];
    bool accepts[2];
    for (size_t side = 0; side < 2; side++) {
        accepts[side] = rx_state_accepts(s->sides[side], at.states[side]);
        if (at.states[side] && at.states[side]->is_within_terminal) {
            check_rivals(s, s->sides[side], at.states[side]);
        }
    }
    bool has_both = at.states[0] && at.states[1];
    size_t side = has_both ? accepts[1] : !at.states[0];
    if (!at.states[side] || !s->shared->steps || is_told(s, side, at.terminal)) {
        return has_both;
    }
    if (accepts[0] != accepts[1]) {
        tell(s, side, at.terminal, text_to(s, index));
        return has_both;
    }
    return has_both || !try_to_end(s, index, side);
}

rx_grammar_differences rx_find_differences(rx_recognizer *first, rx_recognizer *second,
                                           rx_starts starts) {
    search s = {.shared = first->shared, .sides = {first, second}, .starts = starts};
    RX_PUSH(&s.scratch, s.pairs, (pair){{first->start, second->start}, 0, 0, NULL});
    for (uint32_t i = 0; i < starts.count; i++) {
        pair start = {.states = {rx_state_after_text(first, starts.items[i]),
                                 rx_state_after_text(second, starts.items[i])},
                      .from = i + 1};
        /* One side may have fallen behind on the way, for a cause that is found by itself. */
        if (!start.states[0] || !start.states[1]) {
            start.states[0] = start.states[1] = NULL;
        }
        RX_PUSH(&s.scratch, s.pairs, start);
    }
    uint32_t next = 0;
    uint64_t least_steps = 0;
    for (; next < s.pairs.count && s.shared->steps > least_steps &&
           s.found.items.count <= RX_MAX_GRAMMAR_FINDINGS;
         next++) {
        rx_spend_steps(s.shared, STEPS_PER_PAIR + first->alphabet.count / 4);
        bool goes_on = examine(&s, next);
        for (size_t i = 0; goes_on && i < first->alphabet.count; i++) {
            step(&s, next, first->alphabet.items[i]);
        }
        /* Further differences are worth less than the first. */
        if (s.found.items.count && !least_steps && s.shared->steps > RX_MAX_BLAME_STEPS) {
            least_steps = s.shared->steps - RX_MAX_BLAME_STEPS;
        }
    }
    s.found.is_complete = next == s.pairs.count && s.shared->steps;
    rx_table_free(&s.seen);
    rx_arena_free(&s.scratch);
    return s.found;
}
