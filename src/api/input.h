/* Turns a caller's text into constraints. */
#ifndef RX_API_INPUT_H
#define RX_API_INPUT_H

#include "api/context.h"

/* One call on a context. */
typedef struct {
    const rxc_context *context;
    rxc_input kind;
    rx_arena arena; /* lasts until the call has its result, or its message */
    rx_check_options options;
} rx_call;

/* The next three return NULL, or what is wrong. */

/* Copies `text`, less the byte order marks before JSON. */
const char *rx_wrap_text(rx_call *call, rx_text text, const rx_source_file **file);
/* The caller frees `input`. It is wrong to have no constraint. */
const char *rx_read_input(rx_call *call, const rx_source_file *file, rx_input *input);
/* The same if it is to be one schema, which is the first item; the rest are its patterns. */
const char *rx_read_one_schema(rx_call *call, const rx_source_file *file, rx_input *input);
/* That schema alone, as a file of JSON. */
const rx_source_file *rx_schema_as_file(rx_call *call, const char *name, const rx_input *input);

/* "LINE:COLUMN: CAUSE", or the cause alone if there is no place. */
const char *rx_error_at(rx_arena *arena, rx_position place, const char *cause);

#endif
