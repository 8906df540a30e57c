/* A grammar in the form that is run: each terminal is one term, and each schema is replaced. */
#ifndef RX_GRAMMAR_COMPILED_GRAMMAR_H
#define RX_GRAMMAR_COMPILED_GRAMMAR_H

#include "grammar/components.h"
#include "grammar/shared_terms.h"

#define RX_NO_TEXT UINT32_MAX

typedef enum {
    RX_GRAMMAR_NODE_TERMINAL,
    RX_GRAMMAR_NODE_SEQUENCE,
    RX_GRAMMAR_NODE_CHOICE,
    RX_GRAMMAR_NODE_REPEAT,
    RX_GRAMMAR_NODE_CALL, /* its one child is the body of its rule */
} rx_grammar_node_kind;

/* The part that a terminal plays in a document of a schema. */
typedef enum { RX_OUTSIDE_SCHEMA, RX_OPENS_SCHEMA, RX_WITHIN_SCHEMA } rx_schema_part;

typedef struct {
    rx_grammar_node_kind kind;
    const rx_expression *written;
    rx_indexes children;
    uint32_t min, max;
    uint32_t rule; /* of a call; of a terminal, the rule that it is, counting from 1, or 0 */

    const rx_term *term;
    rx_text text; /* one text of the term, once that is known; else NULL data */
    bool is_lazy;
    rx_schema_part part;
    bool is_exact_opener; /* every document of its schema starts with such a token */

    /* Of a short text, in bytes; RX_NO_TEXT if it has none. It is 0 only if that is empty. */
    uint32_t length;
    uint32_t shortest_child; /* of a choice */
} rx_grammar_node;

typedef enum {
    RX_SCHEMAS_AS_SYMBOLS, /* stands for every document, and so serves for proofs */
    RX_SCHEMAS_AS_SAMPLES, /* one real document, for witnesses */
    RX_SCHEMAS_AS_EMITTED, /* the documents within one given text */
    RX_SCHEMAS_AS_VALID,   /* likewise */
} rx_schema_form;

typedef struct {
    rx_shared_terms *shared;
    const rx_grammar *grammar;
    RX_VECTOR(rx_grammar_node) nodes;
    uint32_t start;                /* a call */
    uint32_t ignored, json_blanks; /* terminals; 0 without ignored text, or without a schema */
    uint32_t *bodies;              /* by rule, for those that are called; else RX_NO_RULE */
    bool has_schemas;
    bool is_unsure;               /* of some document within the given text */
    const rx_expression *unknown; /* the first whose texts are not known; it became a symbol */
} rx_compiled_grammar;

/* It lives in the shared terms. `text` counts only for the last two forms. */
rx_compiled_grammar *rx_compile_grammar(rx_shared_terms *shared, const rx_grammar *grammar,
                                        rx_schema_form form, rx_text text);

/* alphabet.c */
/* One character of each class that they tell apart, the most readable first, and then the symbols.
 * `other` may be NULL. */
rx_characters rx_alphabet_of_grammars(const rx_compiled_grammar *compiled,
                                      const rx_compiled_grammar *other);
/* The first byte of its UTF-8. */
uint32_t rx_first_byte(uint32_t character);

/* without_large_counts.c: a copy in which the terminals have no large counts, and so more texts, or
 * `compiled` itself if they have none. Its nodes have the same indexes. */
rx_compiled_grammar *rx_without_large_counts(rx_compiled_grammar *compiled);

/* terminals.c */
typedef struct {
    rx_shared_terms *shared;
    const rx_grammar *grammar;
    const rx_term **by_rule; /* private */
    const rx_expression *unknown;
} rx_terminals;

/* The term for a regular expression of the grammar. NULL, with `unknown` set, if there is none. */
const rx_term *rx_term_of_expression(rx_terminals *terminals, const rx_expression *expression);
const rx_term *rx_term_of_text(rx_pool *pool, rx_text text);

/* shortest.c */
/* Gives each node its `length` and `shortest_child`. */
void rx_measure_nodes(rx_compiled_grammar *compiled);
/* Each appends a short text. False if there is none, or if `text` would grow too long to show. */
bool rx_add_text_of_term(rx_shared_terms *shared, const rx_term *term, rx_characters *text);
bool rx_add_text_of_node(rx_compiled_grammar *compiled, uint32_t node, rx_characters *text);
/* Likewise, one after which the rule may start. */
bool rx_add_text_before_rule(rx_compiled_grammar *compiled, uint32_t rule, rx_characters *text);

#endif
