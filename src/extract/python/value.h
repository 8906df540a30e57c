/* Works out the value of a Python expression, as far as that takes no running. */
#ifndef RX_EXTRACT_PYTHON_VALUE_H
#define RX_EXTRACT_PYTHON_VALUE_H

#include "extract/python/module.h"

/* Knows literals, dict(), Gemini's Schema() and Type, sums of string literals, module-level
 * constants, re.compile and its `pattern`, and sees through json.dumps. Anything else is
 * RX_VALUE_UNKNOWN. */
rx_py_result rx_py_evaluate(rx_py_module *m, const rx_py_scope *scope, rx_py_range expression);

/* The keyword arguments of the call whose bracket is `opener`, as a map. */
const rx_value *rx_py_keywords(rx_py_module *m, const rx_py_scope *scope, uint32_t opener);

#endif
