/* "Did you mean": finds the known name that is closest to a misspelt one. */
#ifndef RX_BASE_SUGGEST_H
#define RX_BASE_SUGGEST_H

#include "base/text.h"

/* Start with `{.wanted = name}` and offer every known name. `best` borrows the closest one, and
 * stays NULL if none is close. */
typedef struct {
    rx_text wanted;
    const char *best;
    size_t distance;
} rx_suggestion;

void rx_suggest(rx_suggestion *suggestion, const char *known);
/* "; did you mean 'NAME'?", or "" if no name was close. */
const char *rx_suggestion_hint(rx_arena *arena, const rx_suggestion *suggestion);
/* The closest of `known`, which ends with NULL; NULL if none is close. */
const char *rx_closest(rx_text name, const char *const *known);
/* Sets `*choice` to the index of `value` among `choices`, which end with NULL. Returns NULL, or
 * "takes A or B, not 'VALUE'". */
const char *rx_choose(rx_arena *arena, const char *const *choices, const char *value,
                      size_t *choice);

#endif
