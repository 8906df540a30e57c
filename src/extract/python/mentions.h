/* Where a module has a word, and what stands around a token. The first question indexes it. */
#ifndef RX_EXTRACT_PYTHON_MENTIONS_H
#define RX_EXTRACT_PYTHON_MENTIONS_H

#include "extract/python/module.h"

typedef RX_VECTOR(uint32_t) rx_py_token_list;

/* The names that are `word`, and the strings that have it and look like a type or a dotted path. */
rx_py_token_list rx_py_mentions_of(rx_arena *arena, rx_py_module *m, rx_text word);
bool rx_py_mentions(rx_py_module *m, const char *name);
/* The opener of the brackets around `token`, or UINT32_MAX. */
uint32_t rx_py_enclosing(rx_py_module *m, uint32_t token);
/* NULL if the token is in none. */
const rx_py_statement *rx_py_statement_at(const rx_py_module *m, uint32_t token);
/* The last token of a statement that starts at `offset` or before it. */
uint32_t rx_py_token_at(const rx_py_module *m, size_t offset);

#endif
