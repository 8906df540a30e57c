/* Finds the texts of a grammar that a greedy lexer keeps from being emitted, or proves that there
 * is none. The lexer drops threads, and a text is lost only if no other thread stands in. */
#ifndef RX_GRAMMAR_LEXER_LOSSES_H
#define RX_GRAMMAR_LEXER_LOSSES_H

#include "grammar/recognizer.h"

typedef enum {
    RX_LOSS_SWALLOWED,  /* the terminal takes the start of what follows */
    RX_LOSS_FIRST_BYTE, /* likewise, but only one byte of a character */
    RX_LOSS_IGNORED,    /* ignored text matches in place of a terminal */
    RX_LOSS_LAZY,       /* a lazy terminal ends the others */
} rx_loss_cause;

typedef struct {
    rx_loss_cause cause;
    const rx_grammar_node *winner, *loser;
    rx_characters text;
    size_t cut;        /* where in the text the lexer goes wrong */
    bool is_trap;      /* the output can never end once it has come that far */
    bool is_separable; /* ignored text keeps the two apart, or is itself the winner */
} rx_lexer_loss;

typedef struct {
    RX_VECTOR(rx_lexer_loss) losses;
    bool is_complete; /* every thread that is dropped has a stand-in, or is among the losses */
    const rx_grammar_node *doubtful_winner,
        *doubtful_loser; /* of one that has neither; may be NULL */
    bool never_ends;     /* whatever is written */
    const rx_grammar_node
        *crowd; /* NULL, or one of too many terminals that may come next; ends the search */
} rx_lexer_losses;

/* `samples` and `symbols` are the grammar with its schemas in those forms. `most_next` is 0 for any
 * number. The result lives in the shared terms. */
rx_lexer_losses rx_find_lexer_losses(rx_compiled_grammar *samples, rx_compiled_grammar *symbols,
                                     uint32_t most_next);

#endif
