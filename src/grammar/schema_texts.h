/* A grammar is searched without its schemas, which have checks of their own. These are the few
 * things that a search needs to know of one. All results live in the shared terms. */
#ifndef RX_GRAMMAR_SCHEMA_TEXTS_H
#define RX_GRAMMAR_SCHEMA_TEXTS_H

#include "grammar/shared_terms.h"

typedef RX_VECTOR(rx_text) rx_texts;

typedef struct {
    rx_text written; /* the schema as compact JSON */
    rx_text sample;  /* a document that the target emits; empty if none was found */
    rx_set openers;  /* what a document that is no number can start with */
    bool may_be_number, may_be_fraction;
    bool is_collection; /* every document is an object or an array */
} rx_schema_outline;

const rx_schema_outline *rx_outline_schema(rx_shared_terms *shared, const rx_value *schema);

/* The stretches of `text` that are documents of the schema: those that the target emits, or with
 * `as_meant` the valid ones. Sets `*is_unsure` if one could not be judged. */
rx_texts rx_documents_within(rx_shared_terms *shared, const rx_value *schema, rx_text text,
                             bool as_meant, bool *is_unsure);

/* Where the token of JSON, or the run of white space, that starts at `at` ends. */
size_t rx_json_token_end(rx_text text, size_t at);

#endif
