/* Zod validates with a regex, and exports only its source. */
#ifndef RX_EXTRACT_JAVASCRIPT_FLAGS_H
#define RX_EXTRACT_JAVASCRIPT_FLAGS_H

#include "extract/entry.h"

/* What to say if `pattern` means something else without `flags`; otherwise NULL. */
rx_lost_flags *rx_js_lost_flags(rx_arena *arena, const rx_dialect *ecma, rx_text pattern,
                                rx_text flags);

#endif
