/* Turns the names that a user writes into dialects. */
#ifndef RX_DIALECT_FINDER_H
#define RX_DIALECT_FINDER_H

#include "base/text_map.h"
#include "cli/options.h"

typedef struct {
    rx_arena *arena;
    rx_registry *registry;
    const char *pinned_server; /* its name; may be NULL */
    rx_text_map found;         /* by the name as written */
    rx_text_map stand_ins;     /* by id: the notice that it stands in for another version */
    bool has_pins;
} rx_dialect_finder;

typedef RX_VECTOR(const rx_dialect *) rx_dialects;

/* Loads the profiles, with those of --dialect-dir, and applies --pins. On failure prints why and
 * returns false. */
bool rx_finder_open(rx_dialect_finder *finder, rx_arena *arena, const rx_options *options);
/* NULL, with `*error` set, if there is none. Says once that a nearest version stands in. */
const rx_dialect *rx_finder_find(rx_dialect_finder *finder, rx_text name, const char **error);
/* Appends the dialects of a comma list. Returns NULL, or what is wrong. */
const char *rx_finder_find_list(rx_dialect_finder *finder, const char *names, rx_dialects *list);

/* Appends the targets for when none are named. Returns NULL, or what is wrong. */
const char *rx_finder_default_targets(rx_dialect_finder *finder, rx_dialects *list);

#endif
