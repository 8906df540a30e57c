/* JSON has no way to write what only running a program would settle. An inventory writes such a
 * value as {"$expression": CODE}, and gives a map that may have more members "$more": true. */
#ifndef RX_EXTRACT_UNKNOWN_PARTS_H
#define RX_EXTRACT_UNKNOWN_PARTS_H

#include "extract/reader.h"

/* `value`, or a copy in which those are unknown again. Sets the reading's `unknown_part` to the
 * first, if there is one. */
const rx_value *rx_restore_unknown_parts(rx_reading *reading, const rx_value *value);

#endif
