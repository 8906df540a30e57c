/* What textwrap.dedent and str.strip make of a grammar that is written over several lines. Each
 * result is in `arena`, and keeps its places in `source`. It is NULL unless `string`, which may be
 * any value, looks like a grammar. */
#ifndef RX_EXTRACT_PYTHON_TRIM_H
#define RX_EXTRACT_PYTHON_TRIM_H

#include "document/value.h"

const rx_value *rx_py_dedent(rx_arena *arena, rx_text source, const rx_value *string);
const rx_value *rx_py_strip(rx_arena *arena, rx_text source, const rx_value *string, bool left,
                            bool right);

#endif
