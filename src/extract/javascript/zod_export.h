/* Drafts the schema that a library sends for a Zod type. */
#ifndef RX_EXTRACT_JAVASCRIPT_ZOD_EXPORT_H
#define RX_EXTRACT_JAVASCRIPT_ZOD_EXPORT_H

#include "extract/javascript/zod_writer.h"

/* `options` is NULL where no export is seen. The regexes of the schema are then no lone patterns
 * of the file being read. */
rx_draft *rx_zod_export(rx_js_evaluator *e, rx_reading *reading, const rx_zod *type,
                        const rx_zod_options *options);
/* Those of a call of toJSONSchema or zodToJsonSchema. False if what it emits is not known. */
bool rx_zod_options_of(rx_js_evaluator *e, const rx_js_term *exported, rx_zod_options *options);

/* Whether it is zodToJsonSchema in a project that is known to have Zod 4, whose types that does
 * not read. */
bool rx_zod_exports_nothing(const rx_js_term *exported);

#endif
