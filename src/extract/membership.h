/* Ties each constraint to the request that it is read in. */
#ifndef RX_EXTRACT_MEMBERSHIP_H
#define RX_EXTRACT_MEMBERSHIP_H

#include "extract/reader.h"

/* The request that is being read. */
typedef struct rx_open_body {
    rx_body *body;
    size_t pointer_length;
    /* In code, the same for requests that every server treats alike; never 0 or 1. */
    size_t number;
    size_t first_member; /* 0 until it has one */
} rx_open_body;

/* Whether a tool of the open request has `value` as its schema, under the wrong key. */
bool rx_is_misplaced_schema(const rx_reading *reading, const rx_value *value);
/* Gives `constraint`, which is at the current pointer, its request and its part in that, if it has
 * one. A field learns its content. */
void rx_join_request(rx_reading *reading, rx_constraint *constraint);

#endif
