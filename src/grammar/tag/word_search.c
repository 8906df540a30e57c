#include "grammar/tag/word_search.h"

#include "base/utf8.h"
#include "grammar/compiled_grammar.h"

enum { MOST_CELLS = 1 << 22, MOST_LETTERS = 1000 };

static uint32_t letter_of(const rx_word_automaton *a, uint32_t character) {
    for (uint32_t i = 1; i < a->letters.count; i++) {
        if (a->letters.items[i] == character) {
            return i;
        }
    }
    return 0;
}

static uint32_t *cell(const rx_word_automaton *a, uint32_t state, uint32_t letter) {
    return &a->exact[state * a->letters.count + letter];
}

/* 0 if no word goes on so. */
static uint32_t child(const rx_word_automaton *a, uint32_t state, uint32_t letter) {
    uint32_t next = *cell(a, state, letter);
    return a->states.items[next].parent == state ? next : 0;
}

static bool add_letters(rx_arena *arena, rx_word_automaton *a, rx_tag_words words, size_t *size) {
    for (size_t i = 0; i < words.count; i++) {
        rx_text text = rx_value_text(words.items[i]);
        for (size_t at = 0; at < text.length && a->letters.count < MOST_LETTERS; ++*size) {
            uint32_t character = rx_utf8_next(text, &at);
            if (!letter_of(a, character)) {
                RX_PUSH(arena, a->letters, character);
            }
        }
        if (!text.length || a->letters.count >= MOST_LETTERS ||
            *size * a->letters.count > MOST_CELLS) {
            return false;
        }
    }
    return true;
}

static uint32_t add_word(rx_arena *arena, rx_word_automaton *a, const rx_value *word) {
    rx_text text = rx_value_text(word);
    uint32_t state = 0;
    for (size_t at = 0; at < text.length;) {
        uint32_t letter = letter_of(a, rx_utf8_next(text, &at));
        if (!*cell(a, state, letter)) {
            *cell(a, state, letter) = (uint32_t)a->states.count;
            RX_PUSH(arena, a->states,
                    (rx_search_state){.parent = state, .letter = letter, .word = word});
        }
        state = *cell(a, state, letter);
    }
    return state;
}

/* Shorter states come first, as a suffix must be complete before it is used. */
static void link_suffixes(rx_arena *arena, rx_word_automaton *a) {
    uint32_t *queue = RX_NEW_ARRAY(arena, uint32_t, a->states.count);
    for (size_t done = 0, count = 1; done < count; done++) {
        uint32_t from = queue[done];
        for (uint32_t letter = 1; letter < a->letters.count; letter++) {
            uint32_t shorter = from ? *cell(a, a->states.items[from].suffix, letter) : 0;
            uint32_t *next = cell(a, from, letter);
            if (!*next) {
                *next = shorter;
                continue;
            }
            rx_search_state *state = &a->states.items[*next];
            const rx_search_state *suffix = &a->states.items[shorter];
            state->suffix = shorter;
            state->inner_trigger = suffix->trigger ? suffix->trigger : suffix->inner_trigger;
            state->inner_exclude = suffix->exclude ? suffix->exclude : suffix->inner_exclude;
            queue[count++] = *next;
        }
    }
}

/* The backend compares bytes, so it may be within a character when it meets a mismatch. */
static uint32_t restart(const rx_word_automaton *a, uint32_t state, uint32_t letter) {
    uint32_t character = a->letters.items[letter];
    for (uint32_t i = 1; character >= RX_FIRST_NON_ASCII && state && i < a->letters.count; i++) {
        if (child(a, state, i) && rx_first_byte(a->letters.items[i]) == rx_first_byte(character)) {
            return 0;
        }
    }
    return child(a, 0, letter);
}

static uint32_t target_of(const rx_word_automaton *a, uint32_t state, uint32_t letter) {
    uint32_t next = child(a, state, letter);
    const rx_search_state *from = &a->states.items[state];
    if (a->search == RX_SEARCH_EXACT ? from->trigger || from->inner_trigger
                                     : from->trigger && !next) {
        return RX_NO_SEARCH_STATE;
    }
    return !next && a->search == RX_SEARCH_RESTARTING ? restart(a, state, letter)
                                                      : *cell(a, state, letter);
}

static const rx_value *seen_exclude(const rx_word_automaton *a, uint32_t index) {
    const rx_search_state *state = &a->states.items[index];
    bool sees_inner = a->search == RX_SEARCH_EXACT || a->search == RX_SEARCH_LONGEST_OR_EXCLUDED;
    return state->exclude || !sees_inner ? state->exclude : state->inner_exclude;
}

uint32_t rx_search_step(const rx_word_automaton *a, uint32_t state, uint32_t letter) {
    uint32_t next = target_of(a, state, letter);
    return next == RX_NO_SEARCH_STATE || seen_exclude(a, next) ? RX_NO_SEARCH_STATE : next;
}

/* The word that is missed by this step, if any. */
static const rx_value *missed_by(const rx_word_automaton *a, uint32_t from, uint32_t letter,
                                 uint32_t next) {
    const rx_search_state *state = &a->states.items[next];
    uint32_t exact = *cell(a, from, letter);
    if (next != exact) {
        return a->states.items[exact].word;
    }
    if (a->states.items[from].trigger) {
        return a->states.items[from].trigger;
    }
    return state->inner_exclude ? state->inner_exclude : state->inner_trigger;
}

static void walk(rx_arena *arena, rx_word_automaton *a) {
    uint32_t *queue = RX_NEW_ARRAY(arena, uint32_t, a->states.count);
    a->states.items[0].is_reached = true;
    for (size_t done = 0, count = 1; done < count; done++) {
        uint32_t from = queue[done];
        for (uint32_t letter = 1; letter < a->letters.count; letter++) {
            uint32_t next = rx_search_step(a, from, letter);
            if (next == RX_NO_SEARCH_STATE) {
                continue;
            }
            if (!a->missed && a->search != RX_SEARCH_EXACT) {
                a->missed = missed_by(a, from, letter, next);
                a->hiding = a->states.items[child(a, from, letter) ? next : from].word;
            }
            if (!a->states.items[next].is_reached) {
                a->states.items[next].is_reached = true;
                queue[count++] = next;
            }
        }
    }
}

bool rx_build_word_automaton(rx_arena *arena, const rx_free_text_query *query,
                             rx_word_search search, rx_word_automaton *made) {
    size_t size = 1;
    *made = (rx_word_automaton){.search = search};
    RX_PUSH(arena, made->letters, 0);
    if (!add_letters(arena, made, query->triggers, &size) ||
        !add_letters(arena, made, query->excludes, &size)) {
        return false;
    }
    made->exact = RX_NEW_ARRAY(arena, uint32_t, size * made->letters.count);
    made->trigger_states = RX_NEW_ARRAY(arena, uint32_t, query->triggers.count + 1);
    RX_PUSH(arena, made->states, (rx_search_state){0});
    for (size_t i = 0; i < query->triggers.count; i++) {
        uint32_t state = add_word(arena, made, query->triggers.items[i]);
        made->states.items[state].trigger = query->triggers.items[i];
        made->trigger_states[i] = state;
    }
    for (size_t i = 0; i < query->excludes.count; i++) {
        uint32_t state = add_word(arena, made, query->excludes.items[i]);
        made->states.items[state].exclude = query->excludes.items[i];
    }
    link_suffixes(arena, made);
    walk(arena, made);
    return true;
}

bool rx_search_finds_end(const rx_word_automaton *a, uint32_t state, const rx_value *end) {
    rx_text text = rx_value_text(end);
    size_t at = 0;
    while (at < text.length && state != RX_NO_SEARCH_STATE && !a->states.items[state].exclude) {
        state = target_of(a, state, letter_of(a, rx_utf8_next(text, &at)));
    }
    return at == text.length && state != RX_NO_SEARCH_STATE && a->states.items[state].exclude;
}

const rx_value *rx_search_obstacle(const rx_word_automaton *a, uint32_t state) {
    while (!a->states.items[a->states.items[state].parent].is_reached) {
        state = a->states.items[state].parent;
    }
    const rx_search_state *before = &a->states.items[a->states.items[state].parent];
    const rx_value *exclude = seen_exclude(a, state);
    return exclude ? exclude : before->trigger ? before->trigger : before->inner_trigger;
}
