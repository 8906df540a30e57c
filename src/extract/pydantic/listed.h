/* Finds what may be in a list of tools or of output types. */
#ifndef RX_EXTRACT_PYDANTIC_LISTED_H
#define RX_EXTRACT_PYDANTIC_LISTED_H

#include "extract/pydantic/builder.h"

/* Looks into lists, sums and alternatives, what a variable or an attribute is given or gains, what
 * a function of the project returns, and wrappers such as NativeOutput. A builder gives each item
 * once. They may be in other files. */
rx_py_expressions rx_py_listed(rx_py_builder *b, rx_py_expression list);
/* What `e` names; `self.search` is a method of the class around it. */
rx_py_target rx_py_function_named(rx_py_expression e);

#endif
