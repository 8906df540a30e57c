/* How a string is written in its file, in enough detail to write it anew. */
#ifndef RX_DOCUMENT_LITERAL_H
#define RX_DOCUMENT_LITERAL_H

#include "document/value.h"

typedef enum {
    RX_LITERAL_PLAIN,
    RX_LITERAL_PLAIN_IN_FLOW,
    RX_LITERAL_SINGLE_QUOTED,
    RX_LITERAL_DOUBLE_QUOTED, /* JSON or YAML */
    RX_LITERAL_BLOCK,
    RX_LITERAL_PYTHON,
    RX_LITERAL_JS,     /* quoted, or a template */
    RX_LITERAL_JS_RAW, /* the template after String.raw */
    RX_LITERAL_JS_REGEX,
    RX_LITERAL_OTHER, /* a bare key in code, or the source of a regex within a sum */
} rx_literal_kind;

/* One token. In code, several may be joined into a string. */
typedef struct {
    rx_literal_kind kind;
    /* With its prefix, delimiters or header; without a regex's flags or a block's last breaks. */
    rx_span written;
    uint32_t decoded_start;
} rx_literal;

typedef RX_VECTOR(rx_literal) rx_literals;

typedef struct {
    uint32_t code_point, decoded_start;
    rx_span written; /* a line break includes the indentation after it */
} rx_written_character;

typedef struct {
    rx_literals literals; /* at least one */
    RX_VECTOR(rx_written_character) characters;
} rx_written_string;

/* `document` is the text that the scalar `string` was read from. The result lives in `arena`. */
rx_written_string rx_written_string_of(rx_arena *arena, const rx_value *string, rx_text document);

/* The arguments of JavaScript's `new RegExp`; `flags` may be NULL. */
typedef struct {
    const rx_value *string, *flags;
} rx_regexp_call;

/* The call that `string` is the source of; zeroed if there is none. */
rx_regexp_call rx_regexp_call_of(const rx_value *string);

#endif
