/* Follows a Python model to the calls that may send it, across its project. */
#ifndef RX_EXTRACT_PYDANTIC_SENT_H
#define RX_EXTRACT_PYDANTIC_SENT_H

#include "extract/model/code_base.h"

/* `offset` is the place of a model or of a field's pattern, in a file that the code base keeps.
 * False only if nothing can come of any mention of it. */
bool rx_py_is_sent(rx_code_file *code, size_t offset);

#endif
