/* URI references, as RFC 3986 has them. */
#ifndef RX_SCHEMA_URI_H
#define RX_SCHEMA_URI_H

#include "base/text.h"

/* The URI that `reference` means beside the absolute `base`, without its fragment; in `arena`. */
rx_text rx_uri_resolve(rx_arena *arena, rx_text base, rx_text reference);
/* What follows the "#", with its escapes undone; in `arena`. */
rx_text rx_uri_fragment(rx_arena *arena, rx_text reference);

#endif
