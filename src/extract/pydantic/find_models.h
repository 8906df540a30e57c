/* Finds the models and tool functions of a Python file, and proposes their schemas. */
#ifndef RX_EXTRACT_PYDANTIC_FIND_MODELS_H
#define RX_EXTRACT_PYDANTIC_FIND_MODELS_H

#include "extract/reader.h"

void rx_propose_python_models(rx_reading *reading);

#endif
