/* How code sends a model: through the helper of an SDK, or as the schema that it takes from it.
 * This goes by names in the text, so that no file need be parsed for it. */
#ifndef RX_EXTRACT_MODEL_USES_H
#define RX_EXTRACT_MODEL_USES_H

#include "extract/model/code_base.h"
#include "server/request.h"

/* What becomes of the schema that the call at `offset` of `code` takes from a model. */
rx_model_uses rx_use_of_schema_at(rx_text code, size_t offset, bool mentions_strict);
/* Adds the uses in `code` to `by_name`, which rx_uses_among reads. */
void rx_find_model_uses(rx_arena *arena, rx_text_map *by_name, rx_text code);
/* `name` may be that of a type around the model, such as "list[Order]". */
rx_model_uses rx_uses_among(const rx_text_map *by_name, rx_text name);
/* Those in files that do not define the name themselves. None unless `base` follows uses. */
rx_model_uses rx_uses_in_project(rx_code_base *base, rx_text name);

#endif
