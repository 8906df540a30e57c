/* The `frame` of a thread of ignored text is the state to which it returns. */
#include "grammar/recognizer.h"

#include <stdlib.h>

#include "base/utf8.h"

enum { NO_STATE = 1, FIRST_STATE };
enum { STEP_OF_THREADS, STEP_OF_IGNORED };

/* A state that is being put together. */
typedef struct {
    rx_arena arena;
    rx_grammar_state state;
    rx_grammar_state *only; /* its one part, for as long as it has no other */
    size_t parts;
} draft;

static int compare_threads(const void *first, const void *second) {
    const rx_thread *a = first;
    const rx_thread *b = second;
    uint32_t left = a->node != b->node ? a->node : a->frame != b->frame ? a->frame : a->rest->id;
    uint32_t right = a->node != b->node ? b->node : a->frame != b->frame ? b->frame : b->rest->id;
    return (left > right) - (left < right);
}

static rx_grammar_state *keep_state(rx_recognizer *r, rx_grammar_state shape) {
    rx_arena *arena = &r->shared->pool.arena;
    rx_grammar_state *state = rx_arena_copy(arena, &shape, 1, sizeof shape);
    state->id = (uint32_t)r->states.count;
    state->threads.items =
        rx_arena_copy(arena, shape.threads.items, shape.threads.count, sizeof(rx_thread));
    for (size_t i = 0; i < shape.threads.count; i++) {
        const rx_term *rest = shape.threads.items[i].rest;
        state->starts[0] |= rest->starts[0];
        state->starts[1] |= rest->starts[1];
        state->starts_wide |= rest->starts_wide;
    }
    RX_PUSH(arena, r->states, state);
    return state;
}

/* `scratch` holds the threads of `shape`. */
static rx_grammar_state *state_of(rx_recognizer *r, rx_arena *scratch, rx_grammar_state shape) {
    enum { STEPS_PER_STATE = 12, STEPS_PER_THREAD = 3 };
    rx_threads *threads = &shape.threads;
    rx_spend_steps(r->shared, threads->count * STEPS_PER_THREAD + STEPS_PER_STATE);
    if (threads->count > 1) {
        qsort(threads->items, threads->count, sizeof(rx_thread), compare_threads);
    }
    size_t kept = 0;
    for (size_t i = 0; i < threads->count; i++) {
        if (!kept || compare_threads(&threads->items[kept - 1], &threads->items[i])) {
            threads->items[kept++] = threads->items[i];
        }
    }
    threads->count = kept;
    uint32_t flags = shape.is_within_terminal | shape.may_end << 1 | shape.is_loose << 2 |
                     shape.has_loose_loop << 3;
    RX_PUSH(scratch, *threads, (rx_thread){NULL, flags, 0});
    rx_text key = {(const char *)threads->items, threads->count-- * sizeof(rx_thread)};
    rx_grammar_state *state = rx_text_map_get(&r->by_threads, key);
    if (!state) {
        state = keep_state(r, shape);
        rx_text_map_put(&r->shared->pool.arena, &r->by_threads, key, state);
    }
    return state;
}

static void copy_into(draft *d, const rx_grammar_state *part) {
    for (size_t i = 0; i < part->threads.count; i++) {
        RX_PUSH(&d->arena, d->state.threads, part->threads.items[i]);
    }
    d->state.may_end |= part->may_end;
    d->state.is_loose |= part->is_loose;
    d->state.has_loose_loop |= part->has_loose_loop;
}

static void add_part(draft *d, rx_grammar_state *part) {
    if (!part || part == d->only) {
        return;
    }
    if (d->parts == 1) {
        copy_into(d, d->only);
    }
    if (d->parts++) {
        copy_into(d, part);
    }
    d->only = d->only ? d->only : part;
}

static rx_grammar_state *finish(rx_recognizer *r, draft *d) {
    if (d->parts == 1 && d->state.threads.count) {
        copy_into(d, d->only);
    }
    bool is_new = d->parts > 1 || d->state.threads.count;
    rx_grammar_state *state = is_new ? state_of(r, &d->arena, d->state) : d->only;
    rx_arena_free(&d->arena);
    return state;
}

static rx_grammar_state *state_of_frame(rx_recognizer *r, uint32_t frame) {
    while (r->by_frame.count <= frame) {
        RX_PUSH(&r->shared->pool.arena, r->by_frame, NULL);
    }
    if (r->by_frame.items[frame]) {
        return r->by_frame.items[frame];
    }
    rx_arena scratch = {0};
    rx_next_terminals next = rx_terminals_after(&scratch, &r->frames, frame);
    rx_grammar_state *state = state_of(r, &scratch,
                                       (rx_grammar_state){.threads = next.threads,
                                                          .may_end = next.may_end,
                                                          .is_loose = next.is_loose,
                                                          .has_loose_loop = next.has_loose_loop});
    rx_arena_free(&scratch);
    r->by_frame.items[frame] = state;
    return state;
}

static rx_grammar_state *recall(const rx_recognizer *r, uint32_t known) {
    return known == NO_STATE ? NULL : r->states.items[known - FIRST_STATE];
}

static uint32_t number_of(const rx_grammar_state *state) {
    return state ? state->id + FIRST_STATE : NO_STATE;
}

static rx_grammar_state *remember(rx_recognizer *r, rx_key key, rx_grammar_state *state) {
    rx_table_put(&r->steps, key, number_of(state));
    return state;
}

static bool may_ignore(const rx_recognizer *r, const rx_grammar_state *state) {
    bool may = state->may_end && r->ignored.at_end;
    for (size_t i = 0; !may && i < state->threads.count; i++) {
        rx_schema_part part = r->compiled->nodes.items[state->threads.items[i].node].part;
        may = part == RX_OUTSIDE_SCHEMA || (part == RX_OPENS_SCHEMA && r->ignored.before_schemas);
    }
    return may;
}

/* `state`, in which text of the terminal `node` may come first. */
static rx_grammar_state *behind(rx_recognizer *r, rx_grammar_state *state, uint32_t node) {
    rx_key key = {state->id, node, STEP_OF_IGNORED};
    uint32_t known = rx_table_get(&r->steps, key);
    if (known) {
        return recall(r, known);
    }
    draft d = {0};
    add_part(&d, state);
    if (node == r->compiled->json_blanks || may_ignore(r, state)) {
        RX_PUSH(&d.arena, d.state.threads,
                (rx_thread){r->compiled->nodes.items[node].term, node, state->id});
    }
    return remember(r, key, finish(r, &d));
}

static rx_grammar_state *with_ignored(rx_recognizer *r, rx_grammar_state *state) {
    return state && r->ignored.texts ? behind(r, state, r->compiled->ignored) : state;
}

static bool may_open_schema(const rx_recognizer *r, const rx_grammar_state *state) {
    bool may = false;
    for (size_t i = 0; !may && i < state->threads.count; i++) {
        may = r->compiled->nodes.items[state->threads.items[i].node].part == RX_OPENS_SCHEMA;
    }
    return may;
}

/* If one document may follow another, a lexer goes on ignoring what JSON does, and only that. */
static rx_grammar_state *with_gap(rx_recognizer *r, rx_grammar_state *state, bool ends_schema) {
    if (!state || !ends_schema || !r->is_greedy || !may_open_schema(r, state)) {
        return with_ignored(r, state);
    }
    return behind(r, state, r->compiled->json_blanks);
}

static bool is_of_schema(const rx_recognizer *r, rx_thread thread) {
    return r->compiled->nodes.items[thread.node].part != RX_OUTSIDE_SCHEMA;
}

bool rx_is_ignored_thread(const rx_recognizer *recognizer, rx_thread thread) {
    return thread.node == recognizer->compiled->ignored ||
           thread.node == recognizer->compiled->json_blanks;
}

rx_grammar_state *rx_state_beyond(rx_recognizer *recognizer, rx_thread thread) {
    if (!rx_is_ignored_thread(recognizer, thread)) {
        return with_gap(recognizer, state_of_frame(recognizer, thread.frame),
                        is_of_schema(recognizer, thread));
    }
    rx_grammar_state *before = recognizer->states.items[thread.frame];
    return recognizer->ignored.is_once ? before : behind(recognizer, before, thread.node);
}

static bool is_lazy(const rx_recognizer *r, rx_thread thread) {
    return r->compiled->nodes.items[thread.node].is_lazy;
}

const rx_thread *rx_winning_thread(const rx_recognizer *recognizer, const rx_grammar_state *state) {
    const rx_thread *winner = NULL;
    for (size_t i = 0; recognizer->is_greedy && i < state->threads.count; i++) {
        const rx_thread *thread = &state->threads.items[i];
        if (thread->rest->accepts && is_lazy(recognizer, *thread)) {
            return thread;
        }
        bool is_ignored = thread->rest->accepts && rx_is_ignored_thread(recognizer, *thread);
        winner = is_ignored ? thread : winner;
    }
    return winner;
}

bool rx_thread_ends(const rx_recognizer *recognizer, const rx_thread *winner, rx_thread thread) {
    return thread.rest->accepts &&
           (!winner || (is_lazy(recognizer, *winner) ? is_lazy(recognizer, thread)
                                                     : rx_is_ignored_thread(recognizer, thread)));
}

rx_grammar_state *rx_end_terminals(rx_recognizer *recognizer, rx_grammar_state *state) {
    rx_recognizer *r = recognizer;
    if (!state->is_within_terminal || state->has_after) {
        return state->is_within_terminal ? state->after : state;
    }
    const rx_thread *winner = rx_winning_thread(r, state);
    draft all = {0};
    draft plain = {0};
    bool ends_schema = false;
    for (size_t i = 0; i < state->threads.count; i++) {
        rx_thread thread = state->threads.items[i];
        if (rx_thread_ends(r, winner, thread)) {
            bool is_ignored = rx_is_ignored_thread(r, thread);
            rx_grammar_state *next =
                is_ignored ? rx_state_beyond(r, thread) : state_of_frame(r, thread.frame);
            ends_schema = ends_schema || is_of_schema(r, thread);
            add_part(is_ignored ? &all : &plain, next);
            rx_spend_steps(r->shared, plain.parts + all.parts > 1 ? next->threads.count : 1);
        }
        if (!r->is_greedy && thread.rest != r->shared->pool.empty &&
            !(thread.rest->accepts && is_lazy(r, thread))) {
            RX_PUSH(&all.arena, all.state.threads, thread);
        }
        if (!r->shared->steps) {
            break;
        }
    }
    add_part(&all, with_gap(r, finish(r, &plain), ends_schema));
    state->after = finish(r, &all);
    state->has_after = state->after || r->shared->steps;
    return state->after;
}

static bool may_start(const rx_grammar_state *state, uint32_t character) {
    return character < RX_FIRST_NON_ASCII ? state->starts[character / 64] >> character % 64 & 1
                                          : state->starts_wide;
}

rx_grammar_state *rx_threads_after(rx_recognizer *recognizer, rx_grammar_state *state,
                                   uint32_t character) {
    if (!state || !may_start(state, character)) {
        return NULL;
    }
    rx_key key = {state->id, character, STEP_OF_THREADS};
    uint32_t known = !state->first_step || state->first_character == character
                         ? state->first_step
                         : rx_table_get(&recognizer->steps, key);
    if (known) {
        return recall(recognizer, known);
    }
    draft d = {.state.is_within_terminal = true};
    rx_spend_steps(recognizer->shared, 1 + state->threads.count / 8);
    for (size_t i = 0; i < state->threads.count; i++) {
        rx_thread thread = state->threads.items[i];
        thread.rest = rx_rest_after(recognizer->shared, thread.rest, character);
        if (thread.rest) {
            RX_PUSH(&d.arena, d.state.threads, thread);
        }
    }
    rx_grammar_state *next = finish(recognizer, &d);
    if (state->first_step) {
        return remember(recognizer, key, next);
    }
    state->first_character = character;
    state->first_step = number_of(next);
    return next;
}

rx_grammar_state *rx_threads_on_first_byte(rx_recognizer *recognizer, rx_grammar_state *state,
                                           uint32_t character) {
    if (character < RX_FIRST_NON_ASCII || character >= RX_FIRST_SYMBOL || !state->starts_wide) {
        return NULL;
    }
    uint32_t byte = rx_first_byte(character);
    for (size_t i = 0; i < recognizer->alphabet.count; i++) {
        uint32_t other = recognizer->alphabet.items[i];
        bool is_alike =
            other >= RX_FIRST_NON_ASCII && other < RX_FIRST_SYMBOL && rx_first_byte(other) == byte;
        rx_grammar_state *threads = is_alike ? rx_threads_after(recognizer, state, other) : NULL;
        if (threads) {
            return threads;
        }
    }
    return NULL;
}

static bool must_end(const rx_recognizer *r, const rx_grammar_state *state) {
    const rx_thread *winner = rx_winning_thread(r, state);
    return !r->is_greedy || (winner && is_lazy(r, *winner));
}

rx_grammar_state *rx_threads_taking(rx_recognizer *recognizer, rx_grammar_state *state,
                                    uint32_t character) {
    rx_grammar_state *next = rx_threads_after(recognizer, state, character);
    if (!next && state && state->is_within_terminal) {
        next = rx_threads_after(recognizer, rx_end_terminals(recognizer, state), character);
        next = next && rx_threads_on_first_byte(recognizer, state, character) ? NULL : next;
    }
    return next;
}

rx_grammar_state *rx_state_after(rx_recognizer *recognizer, rx_grammar_state *state,
                                 uint32_t character) {
    rx_grammar_state *next = rx_threads_taking(recognizer, state, character);
    if (next && !next->has_settled) {
        next->settled = must_end(recognizer, next) ? rx_end_terminals(recognizer, next) : next;
        next->has_settled = true;
    }
    return next ? next->settled : NULL;
}

rx_grammar_state *rx_state_after_text(rx_recognizer *recognizer, rx_characters text) {
    rx_grammar_state *state = recognizer->start;
    for (size_t i = 0; state && i < text.count && rx_spend_steps(recognizer->shared, 1); i++) {
        state = rx_state_after(recognizer, state, text.items[i]);
    }
    return state;
}

bool rx_state_accepts(rx_recognizer *recognizer, rx_grammar_state *state) {
    state = state && !state->may_end ? rx_end_terminals(recognizer, state) : state;
    return state && state->may_end;
}

bool rx_state_includes(const rx_grammar_state *outer, const rx_grammar_state *inner) {
    bool includes = outer->may_end || !inner->may_end;
    for (size_t i = 0; includes && outer != inner && i < inner->threads.count; i++) {
        includes = outer->threads.count &&
                   bsearch(&inner->threads.items[i], outer->threads.items, outer->threads.count,
                           sizeof(rx_thread), compare_threads);
    }
    return includes;
}

bool rx_add_text_of_thread(rx_recognizer *recognizer, rx_thread thread, rx_characters *text) {
    if (!rx_add_text_of_term(recognizer->shared, thread.rest, text)) {
        return false;
    }
    if (!rx_is_ignored_thread(recognizer, thread)) {
        return rx_add_text_of_frame(&recognizer->frames, thread.frame, text);
    }
    const rx_grammar_state *before = recognizer->states.items[thread.frame];
    size_t length = text->count;
    for (size_t i = 0; !before->may_end && i < before->threads.count; i++) {
        text->count = length;
        if (rx_add_text_of_thread(recognizer, before->threads.items[i], text)) {
            return true;
        }
    }
    return before->may_end;
}

/* Text may be ignored after a terminal that is empty. A lexer matches one only if no terminal takes
 * the first character. */
static rx_grammar_state *first_state(rx_recognizer *r) {
    rx_grammar_state *first = state_of_frame(r, RX_FIRST_FRAME);
    if (r->ignored.at_start || !r->ignored.texts || !first->threads.count) {
        return r->ignored.at_start ? with_ignored(r, first) : first;
    }
    draft d = {.state.is_within_terminal = true};
    copy_into(&d, first);
    rx_grammar_state *within = finish(r, &d);
    if (r->is_greedy) {
        return within;
    }
    draft both = {0};
    add_part(&both, first);
    add_part(&both, rx_end_terminals(r, within));
    return finish(r, &both);
}

void rx_open_recognizer(rx_recognizer *recognizer, rx_compiled_grammar *compiled,
                        rx_characters alphabet, rx_recognizer_options options) {
    *recognizer =
        (rx_recognizer){.compiled = compiled,
                        .shared = compiled->shared,
                        .alphabet = alphabet,
                        .ignored = options.ignored ? *options.ignored : compiled->grammar->ignored,
                        .is_greedy = options.is_greedy};
    recognizer->ignored.texts = compiled->grammar->ignored.texts;
    rx_open_frames(&recognizer->frames, compiled, options.merges_recursion);
    recognizer->start = first_state(recognizer);
}

void rx_close_recognizer(rx_recognizer *recognizer) {
    rx_close_frames(&recognizer->frames);
    rx_table_free(&recognizer->steps);
}
