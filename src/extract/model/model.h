/* Adds the models and tool functions of source code to the input, as whole schemas. */
#ifndef RX_EXTRACT_MODEL_MODEL_H
#define RX_EXTRACT_MODEL_MODEL_H

#include "extract/model/draft.h"
#include "extract/reader.h"

typedef struct {
    rx_text name;   /* of the class, variable or tool; may be empty */
    rx_span span;   /* where findings about all of it point, in the file being read */
    rx_span extent; /* all of its definition */
    bool is_tool;
    rx_model_uses uses;     /* without any, they are looked for by its name */
    const char *source;     /* the dialect of the patterns whose drafts name none */
    const rx_draft *schema; /* it may be unknown as a whole */
    /* Has a file if the schema is in doubt for something that is not unknown within it. */
    rx_code_place doubt;
} rx_drafted_model;

/* Call before the file's other constraints are read: a pattern that is part of a model is not
 * listed on its own too. The drafts are copied, but the texts and literals that they point to must
 * last as long as the input, as the result does. */
rx_model_schema *rx_propose_model(rx_reading *reading, rx_drafted_model model);
/* Adds those proposed so far that start at `offset` or before it, so that items are in file order.
 * The last call gives SIZE_MAX. */
void rx_add_models_up_to(rx_reading *reading, size_t offset);
/* Whether the file's models have used up their limit, so that further ones need not be drafted. */
bool rx_has_too_many_model_values(const rx_reading *reading);

#endif
