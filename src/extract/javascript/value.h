/* Works out the expressions that need no running: literals, sums of strings, and constants. */
#ifndef RX_EXTRACT_JAVASCRIPT_VALUE_H
#define RX_EXTRACT_JAVASCRIPT_VALUE_H

#include "extract/javascript/resolve.h"

typedef struct {
    const rx_value *source; /* as RegExp has it, or RX_VALUE_UNKNOWN */
    const rx_value *flags;  /* a string; NULL if none are written */
} rx_js_regex;

/* What JSON would keep of the expression, so null for a regex or a Zod type; or RX_VALUE_UNKNOWN.
 * An object or array that is passed by name is unknown too, as it is read where it is written. */
const rx_value *rx_js_value_of(rx_js_program *program, rx_js_range range);
rx_js_regex rx_js_regex_of(rx_js_program *program, rx_js_range range);

#endif
