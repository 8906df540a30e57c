/* What the two files that model llama.cpp's translation of a pattern share. */
#ifndef RX_REGEX_QUIRKS_LLAMA_GRAMMAR_H
#define RX_REGEX_QUIRKS_LLAMA_GRAMMAR_H

#include "regex/quirks/quirks.h"

typedef struct {
    rx_parser *parser;
    /* The first reason why the grammar does not parse. It counts only if the translation ends. */
    rx_syntax_error flaw;
} rx_translation;

/* llama_grammar_repeats.c */
/* Whether `node` has a count of zero, and so leaves nothing in the grammar. */
bool rx_llama_is_absent(const rx_node *node);
/* Gives a finished repeat the counts that the grammar's parser takes, or records why it fails. */
void rx_llama_settle_repeat(rx_translation *translation, rx_node *repeat);

#endif
