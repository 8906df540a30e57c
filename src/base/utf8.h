/* UTF-8 and UTF-16 arithmetic.
 *
 * JSON can put a lone surrogate into a pattern, so a surrogate is encoded and decoded here as
 * three bytes like its neighbours. Only rx_utf8_valid_length refuses it. */
#ifndef RX_BASE_UTF8_H
#define RX_BASE_UTF8_H

#include "base/text.h"

enum {
    RX_UTF8_MAX_BYTES = 4,
    RX_FIRST_NON_ASCII = 0x80,
    RX_FIRST_HIGH_SURROGATE = 0xD800,
    RX_FIRST_LOW_SURROGATE = 0xDC00,
    RX_LAST_SURROGATE = 0xDFFF,
    RX_REPLACEMENT_CHARACTER = 0xFFFD,
    RX_FIRST_ASTRAL = 0x10000,
    RX_LAST_CODE_POINT = 0x10FFFF,
};

/* Writes `code_point` and returns how many bytes that took. */
size_t rx_utf8_encode(uint32_t code_point, char bytes[RX_UTF8_MAX_BYTES]);
/* For rx_utf8_next. */
uint32_t rx_utf8_next_wide(rx_text text, size_t *offset);
/* Decodes the character at `*offset`, which is inside `text`, and moves past it. A byte that
 * starts no character is read as U+FFFD. */
static inline uint32_t rx_utf8_next(rx_text text, size_t *offset) {
    if (*offset < text.length && (unsigned char)text.data[*offset] < RX_FIRST_NON_ASCII) {
        return (unsigned char)text.data[(*offset)++];
    }
    return rx_utf8_next_wide(text, offset);
}
/* How many characters that reads in `text`. */
size_t rx_utf8_count(rx_text text);
/* The length of the longest prefix of `text` that is well-formed UTF-8. */
size_t rx_utf8_valid_length(rx_text text);

static inline bool rx_is_surrogate(uint32_t unit) {
    return unit >= RX_FIRST_HIGH_SURROGATE && unit <= RX_LAST_SURROGATE;
}

static inline bool rx_is_high_surrogate(uint32_t unit) {
    return unit >= RX_FIRST_HIGH_SURROGATE && unit < RX_FIRST_LOW_SURROGATE;
}

static inline bool rx_is_low_surrogate(uint32_t unit) {
    return unit >= RX_FIRST_LOW_SURROGATE && unit <= RX_LAST_SURROGATE;
}

static inline uint32_t rx_high_surrogate(uint32_t astral) {
    return RX_FIRST_HIGH_SURROGATE + ((astral - RX_FIRST_ASTRAL) >> 10);
}

static inline uint32_t rx_low_surrogate(uint32_t astral) {
    return RX_FIRST_LOW_SURROGATE + (astral & 0x3FF);
}

static inline uint32_t rx_join_surrogates(uint32_t high, uint32_t low) {
    return RX_FIRST_ASTRAL + ((high - RX_FIRST_HIGH_SURROGATE) << 10) +
           (low - RX_FIRST_LOW_SURROGATE);
}

#endif
