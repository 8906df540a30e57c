/* Makes values out of the literals of a programming language, so that whatever walks a document
 * can walk them too. Everything lives in `arena`; offsets are bytes of the file's text. */
#ifndef RX_DOCUMENT_CODE_VALUE_H
#define RX_DOCUMENT_CODE_VALUE_H

#include "base/buffer.h"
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

/* The arguments of JavaScript's `new RegExp`; `flags` may be NULL. */
typedef struct {
    const rx_value *string, *flags;
} rx_regexp_call;

/* The call that `string` is the source of; zeroed if there is none. */
rx_regexp_call rx_regexp_call_of(const rx_value *string);

/* A stretch of a string, which lasts until the next one starts. */
typedef struct {
    uint32_t decoded_start;
    rx_span written;
    bool is_verbatim; /* byte for byte; otherwise an escape, which has no parts */
} rx_code_piece;

/* A string being decoded. Start with `{.arena = arena}`; it must be finished. */
typedef struct {
    rx_arena *arena;
    rx_buffer text;
    RX_VECTOR(rx_code_piece) pieces;
    rx_literals literals;
    rx_regexp_call call;
} rx_code_string;

/* Says that what is appended next comes from the token `written`. */
void rx_code_string_open(rx_code_string *string, rx_literal_kind kind, rx_span written);
/* Appends the bytes `written` of `source` as they are. */
void rx_code_string_copy(rx_code_string *string, rx_text source, rx_span written);
/* Appends the character that the bytes `written` stand for. */
void rx_code_string_escape(rx_code_string *string, uint32_t code_point, rx_span written);
/* Appends a finished string, which keeps its places. */
void rx_code_string_append(rx_code_string *string, const rx_value *other);
/* `offset` is where the literal starts, and the place of an empty string. */
const rx_value *rx_code_string_finish(rx_code_string *string, size_t offset);

/* The string `name`, which the bytes `written` imply but do not spell. */
const rx_value *rx_code_implied(rx_arena *arena, const char *name, rx_span written);

/* A null, a boolean, a number, a string without escapes (a bare key), or RX_VALUE_UNKNOWN for an
 * expression that only running the program would settle. Its text is the bytes `written`. */
const rx_value *rx_code_scalar(rx_arena *arena, rx_value_kind kind, rx_text source,
                               rx_span written);
/* A scalar that no bytes spell, whose `offset` the caller gives a meaning. `text` is borrowed. */
const rx_value *rx_made_scalar(rx_arena *arena, rx_value_kind kind, rx_text text, size_t offset);
/* A list, or a map whose `count` children are its keys and values in turn. No two collections of
 * a file may have the same `offset`, and they nest no deeper than RX_MAX_DOCUMENT_DEPTH. */
const rx_value *rx_code_collection(rx_arena *arena, rx_value_kind kind, size_t offset,
                                   const rx_value *const *children, size_t count);

/* A copy of `map` for which rx_value_gains_members holds. */
const rx_value *rx_code_sharing_members(rx_arena *arena, const rx_value *map);

/* Those that a finished string was made from. */
rx_literals rx_code_literals(const rx_value *string);
/* rx_value_locate for the scalars made here. */
rx_span rx_code_locate(const rx_value *scalar, rx_span decoded);

#endif
