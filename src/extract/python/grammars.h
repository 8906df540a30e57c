/* The calls of Python libraries that take a grammar or a structural tag. */
#ifndef RX_EXTRACT_PYTHON_GRAMMARS_H
#define RX_EXTRACT_PYTHON_GRAMMARS_H

#include "extract/python/module.h"
#include "extract/reader.h"

/* The token `opener` is the parenthesis of a call, which may be of anything. */
void rx_py_read_grammar_call(rx_reading *reading, rx_py_module *m, const rx_py_scope *scope,
                             uint32_t opener);

#endif
