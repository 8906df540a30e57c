/* Turns the names that a user writes into dialects. */
#ifndef RX_DIALECT_FINDER_H
#define RX_DIALECT_FINDER_H

#include "base/text_map.h"
#include "dialect/context.h"
#include "dialect/registry.h"

#define RX_DEFAULT_TARGETS "xgrammar,guidance,outlines"

typedef RX_VECTOR(const char *) rx_notices;

/* Set the first three. Only one thread may use it. One without a registry knows only the names
 * that are in `found`, and leaves that as it is. */
typedef struct {
    rx_arena *arena;
    rx_registry *registry;
    rx_notices *notices;       /* gets what the user should be told */
    const char *pinned_server; /* its name; may be NULL */
    rx_text_map found;         /* by the name as written */
    rx_text_map stand_ins;     /* by id: the notice that it stands in for another version */
    bool has_pins;
    rx_text unknown; /* without a registry, a name that it was asked for in vain */
} rx_dialect_finder;

/* NULL, with `*error` set, if there is none. Says once that a nearest version stands in. */
const rx_dialect *rx_finder_find(rx_dialect_finder *finder, rx_text name, const char **error);
/* The dialect that patterns of `context` are written in, unless somebody names another. */
const rx_dialect *rx_finder_default_source(rx_dialect_finder *finder, rx_context context);
/* Appends the dialects of a comma list. Returns NULL, or what is wrong. */
const char *rx_finder_find_list(rx_dialect_finder *finder, const char *names, rx_dialects *list);

#endif
