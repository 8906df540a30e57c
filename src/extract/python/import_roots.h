/* The directories of a project from which an absolute import may start. */
#ifndef RX_EXTRACT_PYTHON_IMPORT_ROOTS_H
#define RX_EXTRACT_PYTHON_IMPORT_ROOTS_H

#include "extract/model/code_base.h"

typedef struct {
    rx_paths directories; /* each holds a module or a directory of that name */
    bool is_above;        /* there is one, and it lies above the importing file */
} rx_py_roots;

/* For the first part of a dotted name. The result lasts as long as the code base. */
rx_py_roots rx_py_import_roots(const rx_code_file *importer, rx_text top);

#endif
