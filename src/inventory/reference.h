/* Follows a `$ref` that is a JSON pointer into the same schema. */
#ifndef RX_INVENTORY_REFERENCE_H
#define RX_INVENTORY_REFERENCE_H

#include "document/text_map.h"
#include "document/value.h"

typedef struct {
    rx_arena *arena;
    const rx_value *root;
    rx_text base;        /* the root's id, without its fragment */
    rx_text_map indexes; /* of the large maps that references have passed through */
} rx_resolver;

rx_resolver rx_resolver_for(rx_arena *arena, const rx_value *root);
/* NULL if the reference leads to another document, to a named anchor or to nothing. */
const rx_value *rx_resolve(rx_resolver *resolver, rx_text reference);

#endif
