/* Borrowed byte strings, which may hold NUL, and ranges within them. */
#ifndef RX_BASE_TEXT_H
#define RX_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"

#define RX_PRINTF(format_index, first_index)                                                       \
    __attribute__((format(printf, format_index, first_index)))

typedef struct {
    const char *data;
    size_t length;
} rx_text;

/* The bytes [start, end). */
typedef struct {
    uint32_t start, end;
} rx_span;

/* The arguments for "%.*s". */
#define RX_TEXT_ARGS(text) (int)(text).length, (text).data

/* A list of strings that ends with NULL. */
#define RX_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
/* The bytes of a variable, as for the key of a map. It must have no padding. */
#define RX_BYTES_OF(variable) ((rx_text){(const char *)&(variable), sizeof(variable)})

/* The smallest are inline, so that the compiler measures a literal. */
static inline rx_text rx_text_of(const char *string) {
    return (rx_text){string, strlen(string)};
}
static inline rx_text rx_text_slice(rx_text text, size_t start, size_t end) {
    return start < end ? (rx_text){text.data + start, end - start} : (rx_text){"", 0};
}
static inline rx_text rx_text_in(rx_text text, rx_span span) {
    return rx_text_slice(text, span.start, span.end);
}
static inline bool rx_text_equal(rx_text a, rx_text b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}
static inline bool rx_text_is(rx_text text, const char *string) {
    if (__builtin_constant_p(strlen(string))) {
        return rx_text_equal(text, rx_text_of(string));
    }
    /* Most comparisons fail at once, so the string is not measured first. */
    size_t i = 0;
    while (i < text.length && string[i] && string[i] == text.data[i]) {
        i++;
    }
    return i == text.length && !string[i];
}
static inline bool rx_text_starts_with(rx_text text, const char *prefix) {
    size_t length = strlen(prefix);
    return length <= text.length && (length == 0 || memcmp(text.data, prefix, length) == 0);
}
static inline bool rx_text_ends_with(rx_text text, const char *suffix) {
    size_t length = strlen(suffix);
    return length <= text.length &&
           (length == 0 || memcmp(text.data + text.length - length, suffix, length) == 0);
}
/* `strings` ends with NULL. */
bool rx_text_is_among(rx_text text, const char *const *strings);
#define RX_TEXT_IS_ANY(text, ...) rx_text_is_among(text, RX_NAMES(__VA_ARGS__))
/* The offset of the first `wanted` in `text`, or the length of `text`. */
size_t rx_text_find(rx_text text, const char *wanted);
static inline bool rx_text_contains(rx_text text, const char *wanted) {
    return rx_text_find(text, wanted) < text.length;
}
/* `strings` ends with NULL, and each has at least four bytes. */
bool rx_text_contains_any(rx_text text, const char *const *strings);
uint32_t rx_text_hash(rx_text text);

/* A copy in `arena`, with a NUL after its end. */
rx_text rx_text_copy(rx_arena *arena, rx_text text);
/* A copy in `arena`, or NULL for NULL. */
const char *rx_string_copy(rx_arena *arena, const char *string);
/* As sprintf, into `arena`. */
const char *rx_format(rx_arena *arena, const char *format, ...) RX_PRINTF(2, 3);
const char *rx_vformat(rx_arena *arena, const char *format, va_list arguments) RX_PRINTF(2, 0);

#define RX_DIGITS "0123456789"

/* NUL past the end. */
static inline char rx_byte_at(rx_text text, size_t offset) {
    return (char)(offset < text.length ? text.data[offset] : '\0');
}
/* NUL is among none. */
static inline bool rx_byte_is_among(char byte, const char *bytes) {
    return byte && strchr(bytes, byte);
}
/* The first offset from `at` whose byte is not among `bytes`, or is; else the end of `text`. */
size_t rx_text_skip(rx_text text, size_t at, const char *bytes);
size_t rx_text_skip_to(rx_text text, size_t at, const char *bytes);

static inline bool rx_is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}
/* Moves `*at` past up to `most` digits, while their number stays within `limit`, and returns it. */
uint32_t rx_take_digits(rx_text text, size_t *at, unsigned base, size_t most, uint32_t limit);
/* The value of a hexadecimal digit, or -1. */
int rx_hex_digit(uint32_t character);

#endif
