/* Finds the Zod models and tools of a file, and proposes their schemas. */
#ifndef RX_EXTRACT_JAVASCRIPT_MODELS_H
#define RX_EXTRACT_JAVASCRIPT_MODELS_H

#include "extract/javascript/module.h"
#include "extract/reader.h"

/* `module` is the file being read. Sets `is_shape` of its program. */
void rx_js_propose_models(rx_reading *reading, rx_js_module *module);

#endif
