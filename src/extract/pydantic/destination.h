/* Where the value of an expression goes, as far as its statement tells. */
#ifndef RX_EXTRACT_PYDANTIC_DESTINATION_H
#define RX_EXTRACT_PYDANTIC_DESTINATION_H

#include "extract/model/definitions.h"
#include "extract/python/expression.h"

/* Marks `value` as sent, or gives it a carrier, unless nothing comes of the expression that starts
 * at `token`. */
void rx_py_follow_expression(rx_definition *value, rx_py_module *m, uint32_t token);
/* That of a name which `scope` binds. Its `key` is the binding, and its `owner` the scope. */
rx_definition *rx_py_definition_of_name(rx_py_module *m, const rx_py_scope *scope, rx_text name);
/* Whether a decorator that is not known gets hold of the class or the function. */
bool rx_py_is_handed_to_decorator(rx_py_module *m, const rx_py_scope *defined);

#endif
