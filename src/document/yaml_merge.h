/* YAML's merge key, `<<`. Private to this directory. */
#ifndef RX_DOCUMENT_YAML_MERGE_H
#define RX_DOCUMENT_YAML_MERGE_H

#include "document/builder.h"

/* Replaces each merge key of `map` by the members that it names and `map` lacks. Their values are
 * shared, not copied. `*merged` counts such members over the file. */
bool rx_yaml_merge(rx_builder *builder, rx_value *map, size_t *merged);

#endif
