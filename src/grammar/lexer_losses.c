#include "grammar/lexer_losses.h"

enum {
    TRIES_FOR_A_PAIR = 6,
    THREADS_FOR_A_TRY = 4,
    STATES_FOR_A_TRAP = 3000,
    SETTLED = UINT16_MAX,
};

typedef struct {
    rx_grammar_state *state;
    uint32_t from, character;
} visit;

typedef struct {
    rx_arena scratch;
    rx_shared_terms *shared;
    rx_recognizer merged;       /* which is searched */
    rx_recognizer plain, lexed; /* on which a text is tried */
    bool tries_texts;
    uint32_t most_next;
    RX_VECTOR(visit) visits;
    rx_table harmless, pairs;
    size_t open_pairs;
    bool has_minor_drop; /* which ignored text avoids, so that any loss stands for it */
    bool has_crowd;      /* in `merged`, whether or not a text confirms it */
    rx_lexer_losses found;
} search;

/* One thread that the lexer drops after the text that leads to `from`, and `character`. */
typedef struct {
    rx_loss_cause cause;
    uint32_t from, character;
    uint32_t winner, loser;
} drop;

enum { IS_VISITED = 1, IS_TAKEN = 2, IS_COUNTED = 4 };

/* Returns whether that state of `merged` lacked the mark. */
static bool mark(rx_grammar_state *state, uint8_t added) {
    bool is_new = !(state->marks & added);
    state->marks |= added;
    return is_new;
}

static const rx_grammar_node *node_at(const search *s, uint32_t index) {
    return &s->merged.compiled->nodes.items[index];
}

static rx_characters text_to(search *s, uint32_t from, uint32_t character) {
    size_t length = 1;
    for (uint32_t at = from; at; at = s->visits.items[at].from) {
        length++;
    }
    rx_characters text = {RX_NEW_ARRAY(&s->shared->pool.arena, uint32_t, length), length, length};
    text.items[--length] = character;
    for (uint32_t at = from; at; at = s->visits.items[at].from) {
        text.items[--length] = s->visits.items[at].character;
    }
    rx_spend_steps(s->shared, text.count);
    return text;
}

static bool is_emitted(search *s, rx_characters text) {
    return rx_state_accepts(&s->lexed, rx_state_after_text(&s->lexed, text));
}

/* One sample says nothing of where the other documents of a schema could lead. */
static bool is_in_sample(const search *s, const rx_grammar_state *state) {
    for (size_t i = 0; i < state->threads.count; i++) {
        const rx_grammar_node *node = node_at(s, state->threads.items[i].node);
        if (node->part != RX_OUTSIDE_SCHEMA && !node->is_exact_opener) {
            return true;
        }
    }
    return false;
}

static bool is_trap(search *s, rx_grammar_state *first) {
    rx_arena scratch = {0};
    rx_table seen = {0};
    RX_VECTOR(rx_grammar_state *) states = {0};
    bool may_end = !first || s->lexed.compiled->is_unsure;
    RX_PUSH(&scratch, states, first);
    for (size_t i = 0; i < states.count && !may_end; i++) {
        may_end = i > STATES_FOR_A_TRAP || rx_state_accepts(&s->lexed, states.items[i]) ||
                  is_in_sample(s, states.items[i]) ||
                  !rx_spend_steps(s->shared, s->lexed.alphabet.count / 4);
        for (size_t j = 0; j < s->lexed.alphabet.count && !may_end; j++) {
            rx_grammar_state *next =
                rx_state_after(&s->lexed, states.items[i], s->lexed.alphabet.items[j]);
            if (next && rx_table_put(&seen, (rx_key){next->id, 0, 0}, 1)) {
                RX_PUSH(&scratch, states, next);
            }
        }
    }
    rx_table_free(&seen);
    rx_arena_free(&scratch);
    return !may_end && s->shared->steps;
}

static rx_characters start_of(search *s, rx_characters text, size_t length) {
    return (rx_characters){
        rx_arena_copy(&s->shared->pool.arena, text.items, length, sizeof(uint32_t)), length,
        length};
}

static bool is_separable(search *s, rx_recognizer *r, rx_grammar_state *state, drop d) {
    bool is_swallowed = d.cause == RX_LOSS_SWALLOWED || d.cause == RX_LOSS_FIRST_BYTE;
    if (!is_swallowed || !r->ignored.texts || d.winner == r->compiled->ignored) {
        return is_swallowed && r->ignored.texts;
    }
    /* Where a space is ignored, that is what a model writes. */
    const rx_term *ignored = node_at(s, r->compiled->ignored)->term;
    bool has_space = rx_rest_after(s->shared, ignored, ' ');
    for (size_t i = 0; i < (has_space ? 1 : r->alphabet.count); i++) {
        uint32_t blank = has_space ? ' ' : r->alphabet.items[i];
        const rx_term *rest = rx_rest_after(s->shared, ignored, blank);
        const rx_grammar_state *taking =
            rest && rest->accepts
                ? rx_threads_taking(r, rx_state_after(r, state, blank), d.character)
                : NULL;
        for (size_t j = 0; taking && j < taking->threads.count; j++) {
            if (taking->threads.items[j].node == d.loser) {
                return true;
            }
        }
    }
    return false;
}

static void add_doubt(search *s, const rx_grammar_node *winner, const rx_grammar_node *loser) {
    if (!s->open_pairs++) {
        s->found.doubtful_winner = winner;
        s->found.doubtful_loser = loser;
    }
}

static void add_loss(search *s, drop d, rx_characters text, size_t cut) {
    rx_lexer_loss loss = {d.cause, node_at(s, d.winner), node_at(s, d.loser), text, cut, false,
                          false};
    loss.is_trap = is_trap(s, rx_state_after_text(&s->lexed, start_of(s, text, cut + 1)));
    loss.is_separable =
        !loss.is_trap &&
        is_separable(s, &s->lexed, rx_state_after_text(&s->lexed, start_of(s, text, cut)), d);
    RX_PUSH(&s->shared->pool.arena, s->found.losses, loss);
}

/* The way there was found with recursion merged, so it is taken again without. */
static bool try_drop(search *s, drop d) {
    rx_characters start = text_to(s, d.from, d.character);
    start.count--;
    rx_grammar_state *state =
        rx_threads_after(&s->plain, rx_state_after_text(&s->plain, start), d.character);
    start.count++;
    for (size_t i = 0, tries = 0; state && i < state->threads.count && tries < THREADS_FOR_A_TRY;
         i++) {
        if (state->threads.items[i].node != d.loser) {
            continue;
        }
        tries++;
        rx_characters text = start_of(s, start, start.count);
        if (rx_add_text_of_thread(&s->plain, state->threads.items[i], &text) &&
            !is_emitted(s, text) &&
            rx_state_accepts(&s->plain, rx_state_after_text(&s->plain, text)) && s->shared->steps) {
            add_loss(s, d, text, start.count - 1);
            return true;
        }
    }
    return false;
}

static void note_drop(search *s, drop d) {
    bool is_minor = is_separable(s, &s->merged, s->visits.items[d.from].state, d);
    /* A rare character must not settle what an ordinary one shows too. */
    bool is_rare = !rx_set_contains(*rx_character_kinds[0], d.character);
    rx_key pair = {d.winner, d.loser, (d.cause * 2 + is_minor) * 2 + is_rare};
    uint32_t tries = rx_table_get(&s->pairs, pair);
    s->has_minor_drop |= is_minor;
    if (!tries && !is_minor) {
        add_doubt(s, node_at(s, d.winner), node_at(s, d.loser));
    }
    if (tries <= TRIES_FOR_A_PAIR) {
        bool is_settled = s->tries_texts && try_drop(s, d);
        s->open_pairs -= is_settled && !is_minor;
        rx_table_put(&s->pairs, pair, is_settled ? SETTLED : tries + 1);
    }
    if (!s->found.doubtful_winner) {
        s->found.doubtful_winner = node_at(s, d.winner);
        s->found.doubtful_loser = node_at(s, d.loser);
    }
}

/* Whether `goes_on`, which is `ended` after one more character, has every text of `dropped`. */
static bool stands_in(search *s, rx_thread ended, const rx_term *goes_on, rx_thread dropped) {
    rx_recognizer *r = &s->merged;
    /* A terminal that has lost its count may not really go on. */
    if (!goes_on ||
        node_at(s, ended.node)->term != s->plain.compiled->nodes.items[ended.node].term) {
        return false;
    }
    rx_grammar_state *own = rx_state_beyond(r, ended);
    rx_grammar_state *other = rx_state_beyond(r, dropped);
    bool leads_as_far =
        rx_is_ignored_thread(r, dropped) || node_at(s, dropped.node)->term->accepts ||
        (dropped.frame == ended.frame && !own->has_loose_loop && !rx_is_ignored_thread(r, ended)) ||
        (!own->is_loose && !other->is_loose && rx_state_includes(own, other));
    return leads_as_far && rx_term_surely_includes(s->shared, goes_on, dropped.rest);
}

/* `going` holds the threads that keep the terminal from ending before `character`. */
static void check_swallowed(search *s, uint32_t from, uint32_t character,
                            const rx_grammar_state *going) {
    const rx_grammar_state *state = s->visits.items[from].state;
    const rx_thread *winner = rx_winning_thread(&s->merged, state);
    rx_loss_cause cause = rx_threads_after(&s->merged, s->visits.items[from].state, character)
                              ? RX_LOSS_SWALLOWED
                              : RX_LOSS_FIRST_BYTE;
    for (size_t i = 0; i < state->threads.count && rx_spend_steps(s->shared, 1); i++) {
        rx_thread ended = state->threads.items[i];
        const rx_grammar_state *dropped =
            rx_thread_ends(&s->merged, winner, ended)
                ? rx_threads_after(&s->merged, rx_state_beyond(&s->merged, ended), character)
                : NULL;
        const rx_term *goes_on = dropped ? rx_rest_after(s->shared, ended.rest, character) : NULL;
        if (!dropped) {
            continue;
        }
        rx_key key = {rx_state_beyond(&s->merged, ended)->id, goes_on ? goes_on->id : 0,
                      dropped->id};
        if (rx_table_get(&s->harmless, key)) {
            continue;
        }
        uint32_t culprit = goes_on ? ended.node : going->threads.items[0].node;
        bool is_harmless = true;
        for (size_t j = 0; j < dropped->threads.count && rx_spend_steps(s->shared, 1); j++) {
            rx_thread thread = dropped->threads.items[j];
            if (!stands_in(s, ended, goes_on, thread)) {
                is_harmless = false;
                note_drop(s, (drop){cause, from, character, culprit, thread.node});
            }
        }
        if (is_harmless) {
            rx_table_put(&s->harmless, key, 1);
        }
    }
}

/* A symbol hides the tokens of a document, which other terminals may well swallow. */
static void check_rivals_of_schemas(search *s, const rx_grammar_state *going) {
    const rx_grammar_node *rival = NULL;
    const rx_grammar_node *schema = NULL;
    for (size_t i = 0; i < going->threads.count; i++) {
        const rx_grammar_node *node = node_at(s, going->threads.items[i].node);
        schema = node->part == RX_OUTSIDE_SCHEMA ? schema : node;
        rival = node->part == RX_OUTSIDE_SCHEMA ? node : rival;
    }
    if (schema && rival) {
        add_doubt(s, rival, schema);
    }
}

static void check_winner(search *s, uint32_t from, uint32_t character,
                         const rx_grammar_state *going) {
    const rx_thread *winner = rx_winning_thread(&s->merged, going);
    bool is_lazy = winner && node_at(s, winner->node)->is_lazy;
    for (size_t i = 0; winner && i < going->threads.count; i++) {
        rx_thread thread = going->threads.items[i];
        if ((is_lazy || thread.rest->accepts) && !rx_thread_ends(&s->merged, winner, thread)) {
            note_drop(s, (drop){is_lazy ? RX_LOSS_LAZY : RX_LOSS_IGNORED, from, character,
                                winner->node, thread.node});
        }
    }
}

static void step(search *s, uint32_t from, uint32_t character) {
    rx_grammar_state *state = s->visits.items[from].state;
    if (state->is_within_terminal &&
        rx_threads_after(&s->merged, rx_end_terminals(&s->merged, state), character)) {
        rx_grammar_state *going = rx_threads_after(&s->merged, state, character);
        going = going ? going : rx_threads_on_first_byte(&s->merged, state, character);
        if (going) {
            check_swallowed(s, from, character, going);
        }
    }
    rx_grammar_state *next = rx_state_after(&s->merged, state, character);
    rx_grammar_state *taking = rx_threads_taking(&s->merged, state, character);
    if (taking && mark(taking, IS_TAKEN)) {
        check_winner(s, from, character, taking);
        if (!s->tries_texts) {
            check_rivals_of_schemas(s, taking);
        }
    }
    if (next && mark(next, IS_VISITED)) {
        RX_PUSH(&s->scratch, s->visits, (visit){next, from, character});
    }
}

/* Merged recursion makes lists of its own, so the way is taken again without. */
static bool is_crowded(search *s, uint32_t index) {
    visit at = s->visits.items[index];
    rx_grammar_state *next = s->most_next ? rx_end_terminals(&s->merged, at.state) : NULL;
    if (!next || next->threads.count < s->most_next || !mark(next, IS_COUNTED)) {
        return false;
    }
    s->has_crowd = true;
    rx_grammar_state *real =
        index ? rx_state_after_text(&s->lexed, text_to(s, at.from, at.character)) : s->lexed.start;
    next = real ? rx_end_terminals(&s->lexed, real) : NULL;
    size_t terminals = 0;
    for (size_t i = 0; next && i < next->threads.count; i++) {
        terminals += !i || next->threads.items[i].node != next->threads.items[i - 1].node;
    }
    s->found.crowd =
        next && terminals >= s->most_next ? node_at(s, next->threads.items[0].node) : NULL;
    return s->found.crowd;
}

static size_t count_serious(const rx_lexer_losses *found) {
    size_t count = 0;
    for (size_t i = 0; i < found->losses.count; i++) {
        count += !found->losses.items[i].is_separable;
    }
    return count;
}

/* `searched` is `compiled`, or the same without its large counts. */
static rx_lexer_losses search_grammar(rx_compiled_grammar *compiled, rx_compiled_grammar *searched,
                                      bool tries_texts, uint32_t most_next) {
    search s = {.shared = compiled->shared, .tries_texts = tries_texts, .most_next = most_next};
    rx_characters alphabet = rx_alphabet_of_grammars(compiled, NULL);
    rx_open_recognizer(&s.merged, searched, alphabet,
                       (rx_recognizer_options){.is_greedy = true, .merges_recursion = true});
    rx_open_recognizer(&s.lexed, compiled, alphabet, (rx_recognizer_options){.is_greedy = true});
    rx_open_recognizer(&s.plain, compiled, alphabet, (rx_recognizer_options){0});
    RX_PUSH(&s.scratch, s.visits, (visit){s.merged.start, 0, 0});
    uint32_t next = 0;
    for (size_t known = 0;
         next < s.visits.count && rx_spend_steps(s.shared, alphabet.count / 8 + 1); next++) {
        if (is_crowded(&s, next)) {
            break;
        }
        for (size_t i = 0; i < alphabet.count; i++) {
            step(&s, next, alphabet.items[i]);
        }
        if (known < s.found.losses.count && count_serious(&s.found) > RX_MAX_GRAMMAR_FINDINGS) {
            break;
        }
        known = s.found.losses.count;
    }
    s.found.is_complete = next == s.visits.count && s.shared->steps && !s.open_pairs &&
                          (!s.has_minor_drop || s.found.losses.count) &&
                          (searched == compiled || !s.has_crowd);
    s.found.never_ends = s.found.losses.count && is_trap(&s, s.lexed.start);
    rx_close_recognizer(&s.merged);
    rx_close_recognizer(&s.lexed);
    rx_close_recognizer(&s.plain);
    rx_table_free(&s.harmless);
    rx_table_free(&s.pairs);
    rx_arena_free(&s.scratch);
    return s.found;
}

/* Once a count has run out, what a terminal swallowed starts another, with losses of its own. Only
 * a loss that is more than a note makes it needless to look for those. */
static bool needs_counts(const rx_lexer_losses *found) {
    for (size_t i = 0; found->is_complete && i < found->losses.count; i++) {
        const rx_lexer_loss *loss = &found->losses.items[i];
        if (!loss->is_separable && loss->cause != RX_LOSS_LAZY &&
            rx_set_contains(*rx_character_kinds[0], loss->text.items[loss->cut])) {
            return false;
        }
    }
    return !found->is_complete || count_serious(found);
}

static rx_lexer_losses search_all(rx_compiled_grammar *compiled, bool tries_texts,
                                  uint32_t most_next) {
    uint64_t steps = compiled->shared->steps;
    rx_compiled_grammar *wide = rx_without_large_counts(compiled);
    rx_lexer_losses found = search_grammar(compiled, wide, tries_texts, most_next);
    if (wide == compiled || !needs_counts(&found)) {
        return found;
    }
    compiled->shared->steps = steps;
    return search_grammar(compiled, compiled, tries_texts, most_next);
}

rx_lexer_losses rx_find_lexer_losses(rx_compiled_grammar *samples, rx_compiled_grammar *symbols,
                                     uint32_t most_next) {
    rx_lexer_losses found = search_all(samples, true, most_next);
    if (samples->has_schemas && !found.losses.count && !found.crowd) {
        return search_all(symbols, false, 0);
    }
    return found;
}
