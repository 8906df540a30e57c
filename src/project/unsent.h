/* Leaves out the models that reach no LLM, or every web form would fail the lint. */
#ifndef RX_PROJECT_UNSENT_H
#define RX_PROJECT_UNSENT_H

#include "extract/input.h"
#include "extract/model/code_base.h"

/* Whether the next function has anything to ask of a code base. */
bool rx_has_models(const rx_input *input);
/* Moves their items to the input's `unsent`. `path` is absolute. Without `base`, only those are
 * moved of which an inventory says so. */
void rx_leave_out_unsent(rx_input *input, rx_code_base *base, const char *path);
/* The same for a file that differs from `original` only in its patterns. */
void rx_leave_out_as_in(rx_input *input, const rx_input *original);

#endif
