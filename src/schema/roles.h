/* Works out which maps of a document are schemas, and what each is applied to. Only keywords and
 * references lead to a schema, so a property named "pattern" or a default value is never one. */
#ifndef RX_SCHEMA_ROLES_H
#define RX_SCHEMA_ROLES_H

#include "document/marks.h"

/* A schema that is reached in several ways has several roles. */
typedef enum {
    RX_ROLE_VALUE,      /* applied to a value */
    RX_ROLE_KEY,        /* applied to a property name */
    RX_ROLE_DEFINITION, /* under $defs; without another role, nothing here refers to it */
    RX_ROLE_NEGATED, /* beside another role: the whole may take a value because this one does not */
    RX_ROLE_COUNT,
} rx_schema_role;

typedef struct {
    const rx_value *schema;
    rx_schema_role role;
} rx_schema_start;

typedef RX_VECTOR(rx_schema_start) rx_schema_starts;

/* Flags the schemas `starts` of the document `root`, and all that they lead to, with their roles.
 */
rx_marks rx_find_schema_roles(rx_arena *arena, const rx_value *root, rx_schema_starts starts);

#endif
