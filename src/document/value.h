/* The tree that JSON and YAML documents are read into. Every value knows its place. */
#ifndef RX_DOCUMENT_VALUE_H
#define RX_DOCUMENT_VALUE_H

#include "base/text.h"

typedef enum {
    RX_VALUE_NULL,
    RX_VALUE_BOOLEAN,
    RX_VALUE_NUMBER,
    RX_VALUE_STRING,
    RX_VALUE_LIST,
    RX_VALUE_MAP,
} rx_value_kind;

/* Values live in the arena of their document and may borrow from its text. */
typedef struct rx_value rx_value;

rx_value_kind rx_value_kind_of(const rx_value *value);
/* The decoded text of any scalar, as written for those that are not strings; not terminated by
 * NUL. Empty for a list or a map. */
rx_text rx_value_text(const rx_value *value);
/* Where the value starts in the document's text, in bytes. */
size_t rx_value_offset(const rx_value *value);

/* The items of a list or the members of a map, in file order; 0 for a scalar. */
size_t rx_value_count(const rx_value *value);
/* Item `index` of a list, or the value of member `index` of a map. */
const rx_value *rx_value_at(const rx_value *value, size_t index);
const rx_value *rx_value_key_at(const rx_value *map, size_t index);
/* The last member named `key`. NULL if there is none, or if `map` is NULL or not a map. */
const rx_value *rx_value_get(const rx_value *map, const char *key);

#endif
