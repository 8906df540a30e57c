/* Tells the files that are one grammar, and those among them that are written for another tool. */
#ifndef RX_EXTRACT_DISPATCH_GRAMMAR_FILE_H
#define RX_EXTRACT_DISPATCH_GRAMMAR_FILE_H

#include "extract/model/code_base.h"

/* Whether the name ends in .lark, .gbnf or .ebnf. */
bool rx_is_grammar_file(const char *path);
/* For text whose name says nothing. */
bool rx_looks_like_grammar(rx_text text);
/* Whether a grammar file is plainly not for constrained decoding. `base` is its project. */
bool rx_is_foreign_grammar(const char *path, rx_text text, rx_code_base *base);

#endif
