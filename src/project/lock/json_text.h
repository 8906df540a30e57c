/* A schema or an example as the JSON text that a lock keeps. */
#ifndef RX_PROJECT_LOCK_JSON_TEXT_H
#define RX_PROJECT_LOCK_JSON_TEXT_H

#include "base/buffer.h"
#include "document/value.h"

typedef enum {
    RX_LAYOUT_LINES,     /* a member to a line, for diffs */
    RX_LAYOUT_CANONICAL, /* one line, with sorted keys */
    RX_LAYOUT_INVENTORY, /* lines, and "$more" as extract/unknown_parts.h has it */
} rx_json_layout;

/* What JSON lacks, such as code, becomes {"$expression": TEXT}. Has NULL data if it would take more
 * than RX_MAX_LOCKED_BYTES. */
rx_text rx_lock_json(rx_arena *arena, const rx_value *value, rx_json_layout layout);
/* The same without a copy. The caller frees it. */
rx_buffer rx_lock_json_buffer(const rx_value *value, rx_json_layout layout);
/* The canonical form of `json`, or itself if it is not JSON. */
rx_text rx_lock_canonical_json(rx_arena *arena, rx_text json);

#endif
