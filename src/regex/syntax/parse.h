/* The one regex parser. A reader tells it how its dialect reads each construct. */
#ifndef RX_REGEX_SYNTAX_PARSE_H
#define RX_REGEX_SYNTAX_PARSE_H

#include "regex/syntax/ast.h"
#include "regex/syntax/symbols.h"

/* What a backend does about an error. */
typedef enum {
    RX_ERROR_REFUSES,
    RX_ERROR_DROPS,          /* it takes any string in place of the pattern */
    RX_ERROR_SPOILS_GRAMMAR, /* it writes a grammar that it then cannot parse */
    RX_ERROR_UNKNOWN,        /* rxcompat gave up; the dialect may well take the pattern */
} rx_error_effect;

typedef struct {
    rx_construct construct;
    rx_span span;
    const char *reason;
    rx_error_effect effect;
} rx_syntax_error;

/* `root` is NULL exactly when there is an error. */
typedef struct {
    const rx_node *root;
    rx_syntax_error error;
} rx_syntax;

/* The tree lives in `arena`, and shares the sets of `reader`. Patterns are no longer than
 * RX_MAX_PATTERN_BYTES. */
rx_syntax rx_parse(rx_arena *arena, const rx_reader *reader, rx_text pattern);
rx_syntax rx_parse_symbols(rx_arena *arena, const rx_reader *reader, rx_symbols symbols);
/* The tree to use for a search: `root`, unless the reader's faults change where matches start. */
const rx_node *rx_as_searched(rx_arena *arena, const rx_reader *reader, const rx_node *root);

#endif
