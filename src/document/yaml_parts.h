/* What the files of the YAML parser share. */
#ifndef RX_DOCUMENT_YAML_PARTS_H
#define RX_DOCUMENT_YAML_PARTS_H

#include "base/text.h"
#include "document/builder.h"

/* yaml_scalar.c */
/* What the parser knows of a scalar. */
typedef struct {
    rx_scalar_style style;
    rx_span content;     /* without quotes or a block's header */
    size_t previous_end; /* where the token before it ended */
    rx_text block_text;  /* the parser's own reading of a block */
    bool tagged_as_string;
} rx_yaml_token;

/* Decodes the scalar, and types it by the core schema of YAML 1.2. */
rx_value rx_yaml_scalar(rx_arena *arena, rx_text document, const rx_yaml_token *token);

/* yaml_merge.c */
/* Replaces each merge key of `map` by the members that it names and `map` lacks. Their values are
 * shared, not copied. `*merged` counts such members over the file. */
bool rx_yaml_merge(rx_value_builder *builder, rx_value *map, size_t *merged);

/* yaml_punctuation.c */
/* Start with `{.text = text}`. */
typedef struct {
    rx_text text;
    size_t given; /* the bytes that were counted */
    size_t marks; /* the caller may reset this */
    size_t line_start, block_end;
} rx_punctuation_counter;

/* Counts the punctuation marks and line ends among the next `length` bytes. */
void rx_count_punctuation(rx_punctuation_counter *from, size_t length);

#endif
