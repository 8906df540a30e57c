/* Tells by an import whether a name may be Pydantic's. */
#ifndef RX_EXTRACT_PYTHON_LIBRARY_H
#define RX_EXTRACT_PYTHON_LIBRARY_H

#include "extract/python/module.h"

typedef enum {
    RX_PY_OTHER,    /* built in, defined in the file, or of a library that is known not to be it */
    RX_PY_PYDANTIC, /* or of a library that builds on it */
    RX_PY_UNSEEN,   /* imported from the project, or from a library that is not known */
} rx_py_library;

rx_py_library rx_py_library_of(const rx_py_module *m, rx_py_origin origin);
/* Whether the classes of this package are known to be no models. */
bool rx_py_is_unrelated(rx_text package);

#endif
