/* Decodes Python's string literals. */
#ifndef RX_EXTRACT_PYTHON_STRING_H
#define RX_EXTRACT_PYTHON_STRING_H

#include "document/code_value.h"

/* Appends the value of the RX_PY_STRING token at `literal`. Returns false if that is not known:
 * for bytes, an escape that Python refuses, or \N{...}, as we have no table of names. */
bool rx_py_decode_string(rx_code_string *string, rx_text source, rx_span literal);

#endif
