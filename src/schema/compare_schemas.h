/* Says what an edit does to the documents that a schema allows. */
#ifndef RX_SCHEMA_COMPARE_SCHEMAS_H
#define RX_SCHEMA_COMPARE_SCHEMAS_H

#include "document/value.h"
#include "regex/analysis/compare.h"

typedef struct {
    /* That nothing is lost, or nothing gained, is proved. If either is open the effect is
     * RX_EDIT_UNKNOWN, even with a witness of the other. */
    rx_edit_effect effect;
    /* Whole documents as JSON: `lost` is valid under the old schema alone, `gained` under the new.
     */
    rx_witnesses witnesses;
    rx_text pointers[RX_WITNESS_KIND_COUNT]; /* by kind: to the value at fault in that document */
    /* With RX_EDIT_INVALID or RX_EDIT_UNKNOWN: why, and the key or value in one of the schemas. */
    const char *reason;
    bool blames_new;
    const rx_value *place;
} rx_schema_comparison;

/* `source` reads the patterns of both. The formats of the standard count as assertions. The result
 * lives in `arena`, but for `place`. */
rx_schema_comparison rx_compare_schemas(rx_arena *arena, const rx_value *old_root,
                                        const rx_value *new_root, const rx_dialect *source);

#endif
