/* The schema that the helper of an SDK sends, and what it has changed. */
#ifndef RX_SDK_SENT_SCHEMA_H
#define RX_SDK_SENT_SCHEMA_H

#include "dialect/sdk_rules.h"
#include "schema/graph.h"

typedef enum {
    RX_CHANGE_RAISES,
    RX_CHANGE_UNKNOWN, /* what is sent could not be worked out */
    RX_CHANGE_DROPPED,
    RX_CHANGE_DESCRIBED,
    RX_CHANGE_RENAMED,  /* to a keyword that says less */
    RX_CHANGE_CUT,      /* a reference that leads back to itself */
    RX_CHANGE_CLOSED,   /* about an object */
    RX_CHANGE_REQUIRED, /* about the `properties` of one */
} rx_change_kind;

typedef struct {
    rx_change_kind kind;
    const rx_value *schema;    /* as it was at that moment */
    const rx_value *key;       /* has the place and the text of the author's; may be NULL */
    const char *reason, *help; /* each may be NULL */
} rx_sdk_change;

typedef struct {
    const rx_sdk_rules *rules;
    /* Its values have the places of those that they are made of, so an inlined schema is like a
     * YAML alias. NULL if the helper raises, or if that is not known. */
    const rx_value *schema;
    bool raises;
    bool is_untouched; /* every pass was cancelled */
    RX_VECTOR(rx_sdk_change) changes;
} rx_sent_schema;

#endif
