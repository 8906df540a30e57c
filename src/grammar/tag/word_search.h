/* The automaton with which a backend looks for triggers and excluded texts. */
#ifndef RX_GRAMMAR_TAG_WORD_SEARCH_H
#define RX_GRAMMAR_TAG_WORD_SEARCH_H

#include "grammar/tag/formats.h"

#define RX_NO_SEARCH_STATE UINT32_MAX

typedef struct {
    const rx_value *place;
    rx_tag_words triggers, excludes;
    /* The end of the tag around it, if free text stops at the first. It is also among `excludes`,
     * and is no part of the texts that are made. May be NULL. */
    const rx_value *end;
} rx_free_text_query;

/* The start of some word. State 0 is the empty one. */
typedef struct {
    uint32_t parent, letter;
    uint32_t suffix;                               /* the longest proper one that is a state */
    const rx_value *word;                          /* one that starts so */
    const rx_value *trigger, *exclude;             /* that it spells */
    const rx_value *inner_trigger, *inner_exclude; /* that a proper suffix spells */
    bool is_reached;
} rx_search_state;

typedef struct {
    rx_word_search search;
    RX_VECTOR(rx_search_state) states;
    RX_VECTOR(uint32_t) letters; /* the characters of the words; letter 0 stands for all others */
    uint32_t *exact;             /* by state and letter, the longest suffix that is a state */
    uint32_t *trigger_states;
    /* A word that the backend can miss, and the one that hides it; NULL if there is none. */
    const rx_value *missed, *hiding;
} rx_word_automaton;

/* False if a word is empty, or they are too many. */
bool rx_build_word_automaton(rx_arena *arena, const rx_free_text_query *query,
                             rx_word_search search, rx_word_automaton *made);
/* Where the backend goes; RX_NO_SEARCH_STATE if it does not allow the letter. */
uint32_t rx_search_step(const rx_word_automaton *a, uint32_t state, uint32_t letter);
/* Whether the backend, coming from `state`, finds `end` at its last character and nothing sooner.
 */
bool rx_search_finds_end(const rx_word_automaton *a, uint32_t state, const rx_value *end);
/* The word that keeps the trigger of this state from being spelled. */
const rx_value *rx_search_obstacle(const rx_word_automaton *a, uint32_t state);

#endif
