/* Finds Pydantic's models, and the regex engine that each validates with. */
#ifndef RX_EXTRACT_PYTHON_MODEL_H
#define RX_EXTRACT_PYTHON_MODEL_H

#include "extract/python/module.h"

/* Knows the bases and configurations that are written in this file. */
void rx_py_find_models(rx_py_module *m);
/* A class whose base is not seen counts if it is written like a model. */
bool rx_py_is_model(const rx_py_scope *scope);
/* Whether a field that is written in `statement` is validated by Python's `re`. */
bool rx_py_uses_python_re(const rx_py_module *m, const rx_py_statement *statement);

#endif
