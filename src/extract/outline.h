/* A document in which references still resolve, but lead to empty schemas. Where a thousand schemas
 * refer to one another, following every reference from each would take minutes. */
#ifndef RX_EXTRACT_OUTLINE_H
#define RX_EXTRACT_OUTLINE_H

#include "document/value.h"

/* `text` is what `root` was read from. The result lives in `arena`, and borrows from `root`. */
const rx_value *rx_outline_of(rx_arena *arena, const rx_value *root, rx_text text);

#endif
