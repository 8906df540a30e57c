/* Finds the schemas in Python source that are not written as a whole literal: those in a string of
 * JSON, and the fragments that Pydantic merges into the schema that it makes. */
#ifndef RX_EXTRACT_PYTHON_EMBEDDED_H
#define RX_EXTRACT_PYTHON_EMBEDDED_H

#include "extract/python/module.h"
#include "extract/reader.h"

/* Notes the fragments, and the schemas of tools' results. Call it before any literal is read, as
 * each may be a constant that is written earlier. */
void rx_py_note_other_schemas(rx_reading *reading, rx_py_module *m);
/* Reports the constraints of the string or fragment that starts at `token`, if one does. */
void rx_py_read_embedded(rx_reading *reading, rx_py_module *m, const rx_py_statement *statement,
                         uint32_t token);

#endif
