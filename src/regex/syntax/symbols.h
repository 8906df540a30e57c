/* A pattern as a list of characters that remember where the user wrote them, so that spans
 * survive the rewriting that backends do before they parse. */
#ifndef RX_REGEX_SYNTAX_SYMBOLS_H
#define RX_REGEX_SYNTAX_SYMBOLS_H

#include "dialect/reader.h"

typedef struct {
    uint32_t code_point;
    rx_span span;
} rx_symbol;

typedef RX_VECTOR(rx_symbol) rx_symbols;

/* Appends the characters of `pattern` within `part`, each with its own span. */
void rx_symbols_add_written(rx_arena *arena, rx_symbols *symbols, rx_text pattern, rx_span part);
/* Appends characters that the user did not write, and that stand for `origin`. */
void rx_symbols_add_inserted(rx_arena *arena, rx_symbols *symbols, rx_text text, rx_span origin);
/* What the parser of `reader` gets to see: `symbols` rewritten, and in its code units. */
rx_symbols rx_symbols_prepare(rx_arena *arena, rx_symbols symbols, const rx_reader *reader);
/* Whether `symbols` holds `text` from index `at`; if so, sets `*end` to the index after it. */
bool rx_symbols_match(const rx_symbols *symbols, size_t at, rx_text text, size_t *end);

#endif
