/* A backtracking matcher over the tree, too simple to share a fault with the automata, and the
 * small patterns and short texts on which the two are compared. */
#ifndef RX_TESTS_NAIVE_H
#define RX_TESTS_NAIVE_H

#include "regex/syntax/ast.h"

typedef RX_VECTOR(rx_text) naive_texts;

/* Lists, not empty, that end with NULL. In an operator, "@" stands for the operand. */
typedef struct {
    const char *const *atoms, *const *operators;
} naive_grammar;

typedef enum { NAIVE_WHOLE, NAIVE_SEARCH, NAIVE_FIRST_IS_WHOLE } naive_question;
typedef enum { NAIVE_GAVE_UP, NAIVE_NO, NAIVE_YES } naive_answer;

/* Gives up on a long text, on a node that it does not know, and after visiting `steps` nodes. The
 * two functions after it must not. */
naive_answer naive_try(const rx_node *root, rx_text text, naive_question question, long steps);
/* Whether some match covers `text`, or with `search` lies within it. */
bool naive_matches(const rx_node *root, rx_text text, bool search);
/* Whether the first match found at the start of `text` covers it. */
bool naive_first_match_is_whole(const rx_node *root, rx_text text);

/* Every text of up to `max_length` of the ASCII `characters`, shortest first. */
naive_texts naive_all_texts(rx_arena *arena, const char *characters, size_t max_length);
/* Every pattern of up to `max_size` atoms, operators, concatenations and alternations. */
rx_strings naive_all_patterns(rx_arena *arena, naive_grammar grammar, size_t max_size);
/* One pattern of exactly `size`, chosen by `*seed`, which moves on. */
const char *naive_some_pattern(rx_arena *arena, naive_grammar grammar, size_t size, uint32_t *seed);

#endif
