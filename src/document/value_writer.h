/* Writes values as JSON, whichever notation they were read from. */
#ifndef RX_DOCUMENT_VALUE_WRITER_H
#define RX_DOCUMENT_VALUE_WRITER_H

#include "base/buffer.h"
#include "document/value.h"

/* Appends `value` without white space. False, with a part of it appended, if it holds an expression
 * or a number that JSON lacks, or if `out` has grown past `most_bytes`, as aliases can make it. */
bool rx_json_value(rx_buffer *out, const rx_value *value, size_t most_bytes);

#endif
