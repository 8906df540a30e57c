/* What the searches on one grammar and one backend share: terms, symbols and a budget. */
#ifndef RX_GRAMMAR_WORK_H
#define RX_GRAMMAR_WORK_H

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
} rx_grammar_work;

void rx_open_grammar_work(rx_grammar_work *work, const rx_dialect *target);
void rx_close_grammar_work(rx_grammar_work *work);

/* False once no step is left. */
static inline bool rx_work_spend(rx_grammar_work *work, uint64_t steps) {
    work->steps -= steps < work->steps ? steps : work->steps;
    return work->steps > 0;
}

typedef struct {
    const rx_term *term; /* NULL if its texts are not known */
    const char *refusal; /* NULL unless the target refuses it */
} rx_regex_texts;

rx_regex_texts rx_work_regex(rx_grammar_work *work, const rx_expression *regex);
/* The same for equal names. */
uint32_t rx_work_symbol(rx_grammar_work *work, rx_text name);
/* What may follow in `term` after `character`; NULL if no text can. */
const rx_term *rx_work_step(rx_grammar_work *work, const rx_term *term, uint32_t character);
bool rx_work_is_inhabited(rx_grammar_work *work, const rx_term *term);
/* False proves nothing. */
bool rx_work_includes(rx_grammar_work *work, const rx_term *outer, const rx_term *inner);

void rx_add_characters(rx_arena *arena, rx_characters *characters, rx_text text);
/* In `arena`, with each symbol written as its name. */
rx_text rx_work_text(rx_arena *arena, const rx_grammar_work *work, rx_characters characters);

#endif
