/* The fields that a user adds to every request. */
#ifndef RX_VERIFY_REPLAY_EXTRA_BODY_H
#define RX_VERIFY_REPLAY_EXTRA_BODY_H

#include "document/value.h"

/* A zeroed one adds nothing. */
typedef struct {
    const char *json; /* one object without white space; NULL if it has no field */
    const rx_value *fields;
    double temperature; /* 0 unless it is given; so is the seed */
    size_t seed;
} rx_extra_body;

/* Reads `json`, which may be NULL and must outlive `extra`. Returns NULL, or why it is refused: it
 * is no object, or has a field that would replace the constraint, the prompt or an option. The
 * cause quotes no value. */
const char *rx_read_extra_body(rx_arena *arena, const char *json, bool streams,
                               rx_extra_body *extra);

#endif
