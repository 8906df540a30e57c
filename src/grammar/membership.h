/* Says whether a grammar allows a text. */
#ifndef RX_GRAMMAR_MEMBERSHIP_H
#define RX_GRAMMAR_MEMBERSHIP_H

#include "grammar/recognizer.h"

/* Set the first four; the rest starts zeroed. It keeps its automaton from text to text. */
typedef struct {
    rx_shared_terms *shared;
    const rx_grammar *grammar;
    bool as_meant;   /* no lexer is in the way, and a schema allows every valid document */
    uint64_t budget; /* for each text, besides what its length adds */

    /* Private. */
    rx_compiled_grammar *compiled;
    rx_recognizer recognizer;
} rx_grammar_runner;

/* The name of a special token in `text` stands for that token. Sets the steps that are left. */
rx_presence rx_runner_allows(rx_grammar_runner *runner, rx_text text);
void rx_close_runner(rx_grammar_runner *runner);

/* The same for one text, with a work of its own in which `dialect` reads the regexes. With a
 * `source` for the patterns of its schemas, the grammar is run as meant. */
rx_presence rx_grammar_allows(const rx_grammar *grammar, const rx_dialect *dialect,
                              const rx_dialect *source, rx_text text);
/* The steps that one search of `grammar` may take. */
uint64_t rx_grammar_budget(const rx_grammar *grammar);
bool rx_has_special_token(rx_arena *arena, const rx_grammar *grammar);

#endif
