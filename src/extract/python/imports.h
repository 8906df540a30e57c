/* Follows a dotted name through the imports of a project. */
#ifndef RX_EXTRACT_PYTHON_IMPORTS_H
#define RX_EXTRACT_PYTHON_IMPORTS_H

#include "extract/python/parse.h"

typedef enum {
    RX_PY_UNRESOLVED, /* unbound, or from a part of the project that is not found */
    RX_PY_EXTERNAL,
    RX_PY_MODULE,
    RX_PY_BOUND,
} rx_py_target_kind;

typedef struct rx_py_target {
    rx_py_target_kind kind;
    rx_text name;    /* the last part, as it is called where it comes from */
    rx_text package; /* the first part of an absolute import; may be empty */
    /* `name`, if it is built in, or from Pydantic or a part of the standard library that Pydantic
     * knows. Otherwise empty. */
    rx_text known;
    bool is_pydantic_1;

    rx_py_module *m;          /* unless it is external */
    const rx_py_scope *scope; /* that has the binding */
    rx_py_binding *binding;
    size_t attributes; /* how many parts at the end are attributes of what is bound */
} rx_py_target;

/* Assignments are not followed. A class's fields and methods hide no name from its annotations. */
rx_py_target rx_py_resolve(rx_py_module *m, const rx_py_scope *scope, rx_py_range dotted);

/* NULL unless it is the class, or the function, that one statement defines. */
const rx_py_scope *rx_py_class_of(rx_py_target target);
const rx_py_scope *rx_py_function_of(rx_py_target target);

#endif
