/* What `fix` did to one keyword of a schema, or why it did not. */
#ifndef RX_REPORT_REWRITE_H
#define RX_REPORT_REWRITE_H

#include "document/source_file.h"
#include "regex/rewrite/fix.h"

typedef struct {
    const rx_source_file *file;
    size_t offset;
    rx_text pointer;
    rx_fix_kind kind; /* RX_FIX_NONE if it is left */
    const char *message;
} rx_schema_rewrite;

#endif
