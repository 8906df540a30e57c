/* Reads JSON or YAML text into values. */
#ifndef RX_DOCUMENT_DOCUMENT_H
#define RX_DOCUMENT_DOCUMENT_H

#include "document/value.h"

typedef struct {
    /* One root per document in the text; those before an error are kept. */
    RX_VECTOR(const rx_value *) roots;
    /* NULL if the whole text was read; otherwise the cause, found at `error_offset`. */
    const char *error;
    size_t error_offset;
    bool is_past_limit; /* the error is a limit of ours, so the text may well be valid */
    /* Whether a value may stand in several places, through a YAML alias. */
    bool shares_values;
    bool is_yaml;
} rx_documents;

/* `text` is UTF-8 without NUL, of at most RX_MAX_FILE_BYTES, and must outlive the result. */

/* JSON may hold several values, as JSON Lines do, and comments, trailing commas, NaN and Infinity.
 * An escaped lone surrogate is kept. */
rx_documents rx_read_json(rx_arena *arena, rx_text text);
/* The same for the bytes of `text` from `start`; offsets still count from its beginning. */
rx_documents rx_read_json_from(rx_arena *arena, rx_text text, size_t start);
/* NULL unless `bytes`, which may hold NUL, are exactly one value. */
const rx_value *rx_read_one_json(rx_arena *arena, rx_text bytes);
/* One value, as a server's parser takes it: without comments or trailing commas. */
rx_documents rx_read_strict_json(rx_arena *arena, rx_text text);
/* The same for the first value from `start`, whatever follows it. Sets `*end` to its end. */
rx_documents rx_read_json_prefix(rx_arena *arena, rx_text text, size_t start, size_t *end);
/* Scalars are typed by YAML 1.2's core schema. Aliases and merge keys are resolved, and the values
 * that they bring keep the place where they were written. */
rx_documents rx_read_yaml(rx_arena *arena, rx_text text);

#endif
