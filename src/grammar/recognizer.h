/* Runs a grammar as an automaton that is built while it is used. Equal states are one pointer. */
#ifndef RX_GRAMMAR_RECOGNIZER_H
#define RX_GRAMMAR_RECOGNIZER_H

#include "grammar/frames.h"

typedef struct rx_grammar_state {
    uint32_t id;
    rx_threads threads; /* sorted */
    /* Under a greedy lexer, a terminal that has matched ends only once no thread can go on. */
    bool is_within_terminal;
    bool may_end;                  /* without that */
    bool is_loose, has_loose_loop; /* as in rx_next_terminals */
    uint8_t marks;                 /* for the one search that runs its recognizer; at first 0 */

    /* Private. */
    uint64_t starts[2];
    bool starts_wide, has_after, has_settled;
    /* Most states take one character, so only the others go into the table of steps. */
    uint32_t first_character, first_step;
    struct rx_grammar_state *after;   /* its terminals have ended */
    struct rx_grammar_state *settled; /* the same if they must, and else itself */
} rx_grammar_state;

typedef struct {
    rx_frames frames;
    rx_compiled_grammar *compiled;
    rx_shared_terms *shared;
    rx_characters alphabet;
    rx_ignored_text ignored;
    bool is_greedy;
    rx_grammar_state *start;

    /* Private. */
    RX_VECTOR(rx_grammar_state *) states;
    rx_text_map by_threads;
    RX_VECTOR(rx_grammar_state *) by_frame; /* NULL where it is not known yet */
    rx_table steps;
} rx_recognizer;

typedef struct {
    const rx_ignored_text *ignored; /* where ignored text may stand; NULL for as in the grammar */
    bool is_greedy;
    bool merges_recursion;
} rx_recognizer_options;

/* `alphabet` is from rx_alphabet_of_grammars. States live in the shared terms. */
void rx_open_recognizer(rx_recognizer *recognizer, rx_compiled_grammar *compiled,
                        rx_characters alphabet, rx_recognizer_options options);
void rx_close_recognizer(rx_recognizer *recognizer);

/* In these, NULL is the state from which no text is allowed. */
rx_grammar_state *rx_state_after(rx_recognizer *recognizer, rx_grammar_state *state,
                                 uint32_t character);
rx_grammar_state *rx_state_after_text(rx_recognizer *recognizer, rx_characters text);
bool rx_state_accepts(rx_recognizer *recognizer, rx_grammar_state *state);
/* Appends a short text with which `thread` ends the output, were no lexer in the way. */
bool rx_add_text_of_thread(rx_recognizer *recognizer, rx_thread thread, rx_characters *text);

/* The rest serves the search for what a lexer loses. */

/* The threads that take `character`, whether or not a lazy one then ends them. */
rx_grammar_state *rx_threads_after(rx_recognizer *recognizer, rx_grammar_state *state,
                                   uint32_t character);
/* The same, or if there is none, those of the next terminals. */
rx_grammar_state *rx_threads_taking(rx_recognizer *recognizer, rx_grammar_state *state,
                                    uint32_t character);
/* What follows the terminals that have matched. Without a lexer, the others go on beside it. */
rx_grammar_state *rx_end_terminals(rx_recognizer *recognizer, rx_grammar_state *state);
/* What may follow once the terminal of `thread` has ended. */
rx_grammar_state *rx_state_beyond(rx_recognizer *recognizer, rx_thread thread);
/* The thread that ends the terminal for all the others, or keeps them from ending; may be NULL. */
const rx_thread *rx_winning_thread(const rx_recognizer *recognizer, const rx_grammar_state *state);
/* Whether `thread` is still followed if the terminal ends in `state`. */
bool rx_thread_ends(const rx_recognizer *recognizer, const rx_thread *winner, rx_thread thread);
/* Those that take another character with the same first byte, which is beyond ASCII. */
rx_grammar_state *rx_threads_on_first_byte(rx_recognizer *recognizer, rx_grammar_state *state,
                                           uint32_t character);
bool rx_is_ignored_thread(const rx_recognizer *recognizer, rx_thread thread);
/* Whether `outer` has every thread of `inner`, and may end if that may. */
bool rx_state_includes(const rx_grammar_state *outer, const rx_grammar_state *inner);

#endif
