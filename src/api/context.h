/* What stands behind a context. */
#ifndef RX_API_CONTEXT_H
#define RX_API_CONTEXT_H

#include "api/isolation.h"
#include "check/check.h"
#include "rxcompat.h"

struct rxc_context {
    rx_heap heap; /* holds all but this struct */
    rx_arena arena;
    rx_notices notices;
    const rx_registry *registry; /* each call works on a fork of it, so that it never changes */
    rx_check_options options;    /* without a finder */
    rx_context regex_context;
    bool shows_notes, narrows;
};

/* Fills a zeroed context. Returns NULL, or what is wrong with the options. */
const char *rx_open_context(rxc_context *context, const char *const *options);
/* The options for one call, with a finder of its own in `arena`. */
rx_check_options rx_options_for_call(rx_arena *arena, const rxc_context *context);

#endif
