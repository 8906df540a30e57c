/* Tells whether a project may send a Python model that no code names on the way. */
#ifndef RX_EXTRACT_PYDANTIC_RUN_TIME_PICKS_H
#define RX_EXTRACT_PYDANTIC_RUN_TIME_PICKS_H

#include "extract/model/code_base.h"

/* True if it takes models by name from a computed import, sends the class of an instance, or lists
 * the subclasses of BaseModel. */
bool rx_py_picks_models_at_run_time(rx_code_base *base);

#endif
