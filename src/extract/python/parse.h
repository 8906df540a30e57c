/* Makes the module of a source file, once. */
#ifndef RX_EXTRACT_PYTHON_PARSE_H
#define RX_EXTRACT_PYTHON_PARSE_H

#include "extract/model/code_base.h"
#include "extract/python/module.h"

/* It has its statements, and lasts as long as `code`. */
rx_py_module *rx_py_module_of(rx_code_file *code);
/* Adds what only some readers need: the changes to its literals, and which classes are models. */
void rx_py_prepare_values(rx_py_module *m);
/* Whether a file of that name holds Python. */
bool rx_py_is_source(const char *path);

#endif
