/* Follows a `$ref` within the same schema. */
#ifndef RX_SCHEMA_REFERENCE_H
#define RX_SCHEMA_REFERENCE_H

#include "base/text_map.h"
#include "document/value.h"

typedef struct {
    rx_arena *arena;
    const rx_value *root;
    rx_text base;        /* the root's id, without its fragment */
    rx_text_map indexes; /* of the large lists and maps that have been searched */
    rx_text_map names;   /* of anchors and ids, once `has_names` */
    bool has_names;
} rx_resolver;

rx_resolver rx_resolver_for(rx_arena *arena, const rx_value *root);
/* NULL if the reference leads to another document, to a named anchor or to nothing. */
const rx_value *rx_resolve(rx_resolver *resolver, rx_text reference);
/* For a reference to an anchor, or to an id as it is written. NULL unless just one subschema has
 * that name. */
const rx_value *rx_resolve_name(rx_resolver *resolver, rx_text reference);
/* `text` itself, or a copy in `arena` with the escapes of URIs undone. */
rx_text rx_percent_decoded(rx_arena *arena, rx_text text);

/* As rx_value_get, and in constant time after the first. `map` must outlive the resolver. */
const rx_value *rx_member_named(rx_resolver *resolver, const rx_value *map, rx_text name);
/* Likewise the last item of `list` whose text is `text`; NULL if there is none, or no list. */
const rx_value *rx_item_spelled(rx_resolver *resolver, const rx_value *list, rx_text text);

#endif
