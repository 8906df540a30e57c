/* The schema that z.toJSONSchema makes of a type of Zod 4. */
#ifndef RX_EXTRACT_JAVASCRIPT_ZOD4_H
#define RX_EXTRACT_JAVASCRIPT_ZOD4_H

#include "extract/javascript/zod_writer.h"

rx_draft *rx_zod4_schema(rx_zod_writer *w, const rx_zod *root);

#endif
