/* What the searches on one grammar and one backend share: terms, symbols and a budget. */
#ifndef RX_GRAMMAR_SHARED_TERMS_H
#define RX_GRAMMAR_SHARED_TERMS_H

#include "grammar/grammar.h"
#include "regex/automata/alphabet.h"
#include "regex/automata/search.h"

/* From here on, a character is a symbol: it stands for a special token, or the inside of a JSON
 * document. */
enum { RX_FIRST_SYMBOL = 0x110000 };

typedef struct {
    rx_pool pool;             /* its arena holds all that the searches make */
    const rx_dialect *target; /* reads every regex, as each has findings of its own */
    const rx_dialect *source; /* of the patterns in valid documents; if NULL, those are unsure */
    uint64_t steps;           /* that are left; at 0, every result is worthless */

    /* Private. */
    rx_text_map regexes, symbols, samples;
    RX_VECTOR(rx_text) symbol_names;
    rx_table inhabited;
} rx_shared_terms;

void rx_open_shared_terms(rx_shared_terms *shared, const rx_dialect *target);
void rx_close_shared_terms(rx_shared_terms *shared);

/* False once no step is left. */
static inline bool rx_spend_steps(rx_shared_terms *shared, uint64_t steps) {
    shared->steps -= steps < shared->steps ? steps : shared->steps;
    return shared->steps > 0;
}

typedef struct {
    const rx_term *term; /* NULL if its texts are not known */
    const char *refusal; /* NULL unless the target refuses it */
} rx_regex_texts;

rx_regex_texts rx_texts_of_regex(rx_shared_terms *shared, const rx_expression *regex);
/* The same for equal names. */
uint32_t rx_symbol_named(rx_shared_terms *shared, rx_text name);
/* What may follow in `term` after `character`; NULL if no text can. */
const rx_term *rx_rest_after(rx_shared_terms *shared, const rx_term *term, uint32_t character);
bool rx_term_has_text(rx_shared_terms *shared, const rx_term *term);
/* False proves nothing. */
bool rx_term_surely_includes(rx_shared_terms *shared, const rx_term *outer, const rx_term *inner);

void rx_add_characters(rx_arena *arena, rx_characters *characters, rx_text text);
/* In `arena`, with each symbol written as its name. */
rx_text rx_text_of_characters(rx_arena *arena, const rx_shared_terms *shared,
                              rx_characters characters);

#endif
