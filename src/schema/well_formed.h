/* Tells whether the keywords of a schema have values of the right kinds. */
#ifndef RX_SCHEMA_WELL_FORMED_H
#define RX_SCHEMA_WELL_FORMED_H

#include "schema/inspection.h"

typedef struct {
    const char *reason;    /* NULL if nothing is amiss; it lives in the inspection's arena */
    const rx_value *place; /* a key or a value */
    bool is_invalid;       /* otherwise it may be valid, but validators disagree on its meaning */
} rx_malformation;

/* Looks at `root` and at all that it holds or refers to. Definitions that it never uses are left
 * out. What is invalid comes first. */
rx_malformation rx_find_malformation(rx_inspection *inspection, const rx_schema *root);
/* What the value of `keyword`, which `schema` has, must be and is not, as in "a list". NULL if it
 * is right, or is not known until a program runs. Its subschemas are not looked into. */
const char *rx_unmet_form(const rx_schema *schema, rx_keyword keyword);

#endif
