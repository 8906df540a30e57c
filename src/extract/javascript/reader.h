/* Finds the constraints in JavaScript and TypeScript source. */
#ifndef RX_EXTRACT_JAVASCRIPT_READER_H
#define RX_EXTRACT_JAVASCRIPT_READER_H

#include "extract/reader.h"

void rx_read_javascript(rx_reading *reading);

#endif
