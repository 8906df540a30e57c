/* The schema that zod-to-json-schema makes of a type of Zod 3. */
#ifndef RX_EXTRACT_JAVASCRIPT_ZOD3_H
#define RX_EXTRACT_JAVASCRIPT_ZOD3_H

#include "extract/javascript/zod_writer.h"

rx_draft *rx_zod3_schema(rx_zod_writer *w, const rx_zod *root);

#endif
