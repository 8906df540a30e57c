/* Finds the constraints in Python source. */
#ifndef RX_EXTRACT_PYTHON_READER_H
#define RX_EXTRACT_PYTHON_READER_H

#include "extract/reader.h"

/* False if the text has nothing to read but, perhaps, models. */
bool rx_python_may_constrain(rx_text source);
void rx_read_python(rx_reading *reading);
/* The part of rx_read_python that a file with nothing but models needs. */
void rx_report_python_syntax(rx_reading *reading);

#endif
