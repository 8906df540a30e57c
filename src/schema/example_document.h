/* Walks an instance beside its schema, and makes one up. What comes of it is only a proposal. */
#ifndef RX_SCHEMA_EXAMPLE_DOCUMENT_H
#define RX_SCHEMA_EXAMPLE_DOCUMENT_H

#include "schema/inspection.h"

/* NULL if `json` is none. */
const rx_value *rx_read_instance(rx_arena *arena, rx_text json);

/* The objects among `schemas`, with those that they bring to bear on `instance` in place. Of a
 * choice that is the first branch that it meets, or every branch if it is NULL or meets none. */
rx_schemas rx_schemas_in_place(rx_inspection *inspection, rx_schemas schemas,
                               const rx_value *instance);
/* What those give for member or item `index` of `instance`. */
rx_schemas rx_schemas_of_part(rx_inspection *inspection, rx_schemas in_place,
                              const rx_value *instance, size_t index);

/* The part `at` becomes `text`, or goes if that is NULL. */
typedef struct {
    const rx_value *at;
    const char *text;
} rx_change;

/* An instance of the whole schema as compact JSON, with its members in the order of their
 * declaration, since backends emit them in no other. */
rx_text rx_write_instance(rx_inspection *inspection, const rx_value *instance, rx_change change);

/* With optional members too, as far as they fit. NULL if none was found. */
const rx_value *rx_make_instance(rx_inspection *inspection);

#endif
