/* Splits Python source into tokens. The fields of f-strings are split too, as in Python 3.12. */
#ifndef RX_EXTRACT_PYTHON_TOKENS_H
#define RX_EXTRACT_PYTHON_TOKENS_H

#include "base/text.h"

typedef enum {
    RX_PY_NAME,
    RX_PY_NUMBER,
    RX_PY_STRING, /* whole, with its prefix and quotes; an f-string only if it has no field */
    RX_PY_OPERATOR,
    /* Brackets. A string with fields is a pair too, around one pair for each field; the text of
     * such openers is empty. */
    RX_PY_OPEN,
    RX_PY_CLOSE,
    RX_PY_NEWLINE, /* ends a logical line */
} rx_py_token_kind;

typedef struct {
    rx_span span;
    uint32_t last; /* the index of an opener's closer; otherwise the token's own */
    uint8_t kind;  /* an rx_py_token_kind */
    char sign;     /* its text, if that is one byte; otherwise NUL */
} rx_py_token;

/* Whatever the text, brackets are paired, no deeper than RX_MAX_DOCUMENT_DEPTH, and the last token
 * is a newline. The caller frees `items`. */
typedef struct {
    rx_py_token *items;
    size_t count, capacity;
    RX_VECTOR(rx_span) comments;
    /* The first fault, or NULL. Reading goes on after it, unless a limit was reached. */
    const char *error;
    size_t error_offset;
} rx_py_tokens;

rx_py_tokens rx_py_tokenize(rx_arena *arena, rx_text source);
/* Appends the tokens of the bytes `within`, and a newline. Returns false if they have a fault. */
bool rx_py_append_tokens(rx_arena *arena, rx_py_tokens *tokens, rx_text source, rx_span within);

/* What the start of a string literal says. */
typedef struct {
    bool is_raw, is_bytes, is_formatted;
    char quote;
    uint32_t quote_length;
    uint32_t body; /* the offset after the opening quotes */
} rx_py_opening;

/* Whether a string literal starts at `offset`. */
bool rx_py_read_opening(rx_text source, uint32_t offset, rx_py_opening *opening);

#endif
