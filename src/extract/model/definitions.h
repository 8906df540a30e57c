/* Where the things that a program defines can go. A model goes wherever the models, constants and
 * functions that are made of it go. The reader of a language finds those on demand. */
#ifndef RX_EXTRACT_MODEL_DEFINITIONS_H
#define RX_EXTRACT_MODEL_DEFINITIONS_H

#include "extract/model/code_base.h"

typedef struct rx_definition {
    rx_code_file *in;
    const void *key;   /* what stands for it in its parsed file */
    const void *owner; /* for the reader of its language; may be NULL */
    rx_text name;
    bool is_sent;   /* to an LLM, or handed to code that cannot be followed */
    bool is_traced; /* set it for one that needs no tracing */

    /* Private. */
    RX_VECTOR(struct rx_definition *) carriers;
    struct rx_definition *reached_from;
    bool is_unsent;
} rx_definition;

/* The same one for the same `key`. It lasts as long as the code base, and so must `in`. */
rx_definition *rx_definition_of(rx_code_file *in, const void *key, rx_text name);
/* Says that `definition` is sent if `carrier` is. */
void rx_add_carrier(rx_definition *definition, rx_definition *carrier);

/* `trace` is called once for each definition that is reached. When it returns, that one must have
 * all its carriers, or be marked as sent. */
bool rx_is_sent(rx_definition *definition, void (*trace)(rx_definition *));

#endif
