/* Whether a project calls an LLM, or offers it tools. If it does not, it may be a library of
 * schemas that another program sends. */
#ifndef RX_EXTRACT_MODEL_LLM_CALLS_H
#define RX_EXTRACT_MODEL_LLM_CALLS_H

#include "extract/model/code_base.h"

bool rx_shows_llm_call(rx_code_base *base);

#endif
