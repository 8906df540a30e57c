/* The output of `compare --schemas`. */
#ifndef RX_REPORT_SCHEMA_COMPARISON_H
#define RX_REPORT_SCHEMA_COMPARISON_H

#include "base/buffer.h"
#include "document/source_file.h"
#include "schema/compare_schemas.h"

typedef struct {
    const rx_source_file *files[2]; /* the old and the new */
    const rx_dialect *source;
    rx_schema_comparison comparison;
    rx_span span; /* of its reason, in the file that it blames */
} rx_compared_schemas;

/* A file that is not one value of JSON or YAML is invalid. The result lives in `arena`. */
rx_compared_schemas rx_compare_schema_files(rx_arena *arena, const rx_source_file *const files[2],
                                            const rx_dialect *source);
void rx_show_schema_comparison(rx_buffer *out, bool color, const rx_compared_schemas *compared);
void rx_add_schema_comparison_json(rx_buffer *out, const rx_compared_schemas *compared);

#endif
