/* Tells a whole request of the Chat, Responses, Messages or Completions API from other maps, and
 * reads what it says of its tools and its answer. */
#ifndef RX_EXTRACT_REQUEST_BODY_H
#define RX_EXTRACT_REQUEST_BODY_H

#include "extract/reader.h"

/* NULL unless `map` is a request with a field that bears on what is constrained. The result lives
 * in the input. Its fields get their content as their constraints are read. */
rx_body *rx_read_body(rx_reading *reading, const rx_value *map);
/* Whether a member of this name may bear on that, so that a call with such an argument is read. */
bool rx_may_be_request_field(rx_text name);
/* For a request in which no constraint was found: whether a server may yet object to it. */
bool rx_is_doubtful_body(const rx_body *body);
/* Appends bytes that are equal for two requests only if every server treats them alike. */
void rx_add_body_traits(rx_buffer *out, const rx_body *body);

#endif
