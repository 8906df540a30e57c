/* Decodes the strings and regex literals of JavaScript, keeping the place of every character. */
#ifndef RX_EXTRACT_JAVASCRIPT_STRING_H
#define RX_EXTRACT_JAVASCRIPT_STRING_H

#include "document/literal.h"

/* `written` is an RX_JS_STRING token of `source`. String.raw leaves its escapes alone. */
const rx_value *rx_js_decode_string(rx_arena *arena, rx_text source, rx_span written, bool is_raw);
/* What `new RegExp(string).source` gives: slashes and line breaks are escaped. */
const rx_value *rx_js_regexp_source(rx_arena *arena, rx_text source, rx_regexp_call call);

#endif
