/* The schemas that a server makes out of those that it is sent. Each lives in `arena`, and borrows
 * from what it is made of. A changed copy of a map has the offset of the original. */
#ifndef RX_SERVER_MADE_SCHEMAS_H
#define RX_SERVER_MADE_SCHEMAS_H

#include "server/body.h"

typedef struct {
    /* Of a list of calls to any of the tools. Their `$defs` are moved to its root, and the maps
     * that it adds are at no place in the file. */
    const rx_value *schema;
    const rx_value *definitions; /* a root with those `$defs` alone */
    /* NULL, or a name that two tools define differently. */
    const rx_value *clash;
    const rx_tool *clashing[2];
} rx_call_list;

/* Of the named tool, if the request has one. With `nests`, each tool keeps its `$defs`. */
rx_call_list rx_list_of_calls(rx_arena *arena, const rx_body *body, bool nests);
/* Whether two schemas are equal but for titles, descriptions and what is built at run time. */
bool rx_may_constrain_alike(const rx_value *a, const rx_value *b);
typedef enum { RX_KEEPS_NO_REFERENCES, RX_KEEPS_DEFS, RX_KEEPS_ALL_DEFINITIONS } rx_kept_references;
/* A `$ref` of the tool's schema that leads elsewhere once that is in such a list; may be NULL. */
const rx_value *rx_displaced_reference(const rx_value *schema, rx_kept_references kept);
/* `schema`, with only those properties that have one type other than string. */
const rx_value *rx_typed_arguments(rx_arena *arena, const rx_value *schema);
/* `schema`, with `additionalProperties: false` wherever an object has properties and leaves that
 * out. It is `schema` itself if there is no such object. */
const rx_value *rx_closed_objects(rx_arena *arena, const rx_value *schema);
/* Likewise with each `type` that `names` has, in any case, under the name of its list. A word that
 * ends in * stands also for itself with a size or parameters, as in int32 and list[str]. */
const rx_value *rx_standard_types(rx_arena *arena, const rx_value *schema,
                                  const rx_word_lists *names);

#endif
