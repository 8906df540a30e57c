/* Tells whether text that could not be parsed may hold constraints, so that it must not pass. */
#ifndef RX_EXTRACT_MENTIONS_H
#define RX_EXTRACT_MENTIONS_H

#include "base/text.h"

/* Whether a document or a program has a key, or a call, that announces a constraint. */
bool rx_mentions_constraint(rx_text text);
/* Whether a document has a "type" or a keyword that only schemas have. In a template, such as one
 * of Helm, only a "type" in JSON counts. */
bool rx_mentions_schema(rx_text text);

#endif
