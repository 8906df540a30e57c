/* Follows the names of a module to what is done with their lists and dicts. */
#ifndef RX_EXTRACT_PYTHON_USES_H
#define RX_EXTRACT_PYTHON_USES_H

#include "extract/python/module.h"

/* Fills in `changes` and `has_unseen_use`. Call it before anything is evaluated. */
void rx_py_find_uses(rx_py_module *m);

#endif
