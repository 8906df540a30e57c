/* The text and type of YAML scalars. Private to this directory. */
#ifndef RX_DOCUMENT_YAML_SCALAR_H
#define RX_DOCUMENT_YAML_SCALAR_H

#include "document/builder.h"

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

#endif
