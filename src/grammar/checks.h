/* What the files that analyse one grammar on one backend share. */
#ifndef RX_GRAMMAR_CHECKS_H
#define RX_GRAMMAR_CHECKS_H

#include "grammar/compiled_grammar.h"
#include "grammar/query.h"

typedef struct {
    rx_arena *arena; /* of the findings */
    rx_shared_terms shared;
    const rx_grammar_query *query;
    const char *title;                      /* of the backend */
    const rx_grammar *meant, *read;         /* the same if the author's meaning is not known */
    rx_compiled_grammar *samples, *symbols; /* of `read`; the same if it has no schema */
    uint64_t budget;                        /* for each search */
    rx_grammar_analysis result;
    rx_set ordinary; /* private */
} rx_grammar_check;

/* Copies its texts, gives it the help of its rule if it has none, and worsens the verdict by its
 * witnesses. */
void rx_add_grammar_finding(rx_grammar_check *check, rx_grammar_place place, rx_finding finding);
/* Says that the texts may differ, and why that is not known. */
void rx_add_grammar_doubt(rx_grammar_check *check, rx_grammar_place place, const char *reason);
/* A note if it takes a rare character, which no string of the grammar has; else `severity`. */
rx_severity rx_severity_by_text(rx_grammar_check *check, rx_text witness, rx_severity severity);

/* check_rules.c: for rules that have no text, or that nothing uses, and for special tokens. */
void rx_check_rules(rx_grammar_check *check);
/* check_lexer.c */
void rx_check_lexer(rx_grammar_check *check);
/* check_recursion.c: for a parser that holds an item for each round. */
void rx_check_right_recursion(rx_grammar_check *check, uint32_t most_items);
/* check_reading.c: for what the backend, or a conversion, reads otherwise than it was meant. */
void rx_check_reading(rx_grammar_check *check);
/* check_end_token.c */
void rx_check_end_token(rx_grammar_check *check);
/* check_examples.c */
void rx_check_grammar_examples(rx_grammar_check *check);

#endif
