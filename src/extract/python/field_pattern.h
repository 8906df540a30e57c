/* Which regex engine Pydantic validates the pattern of a field with. */
#ifndef RX_EXTRACT_PYTHON_FIELD_PATTERN_H
#define RX_EXTRACT_PYTHON_FIELD_PATTERN_H

#include "extract/reader.h"

typedef struct {
    bool is_compiled, has_flags;
    bool is_of_pydantic_1;
    bool uses_python_re; /* by the configuration of its model */
} rx_py_field_pattern;

/* An entry with the source, the validator and the help that follow from that. */
rx_entry rx_py_field_reading(rx_reading *reading, rx_py_field_pattern pattern);

#endif
