/* Finds the constraints in Python source. */
#ifndef RX_EXTRACT_PYTHON_READER_H
#define RX_EXTRACT_PYTHON_READER_H

#include "extract/reader.h"

void rx_read_python(rx_reading *reading);

#endif
