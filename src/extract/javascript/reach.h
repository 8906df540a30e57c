/* Whether a Zod model of a project may be sent to an LLM. */
#ifndef RX_EXTRACT_JAVASCRIPT_REACH_H
#define RX_EXTRACT_JAVASCRIPT_REACH_H

#include "extract/model/code_base.h"

/* `offset` is where a model or the pattern of a field starts in `file`, which the code base keeps.
 * False only if every use of it is seen to be harmless. */
bool rx_js_is_sent(rx_code_file *file, size_t offset);

#endif
