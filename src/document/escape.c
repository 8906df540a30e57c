/* The \u escape, which JSON and YAML share. */
#include "base/utf8.h"
#include "document/builder.h"

enum { ESCAPE_BYTES = 6, PAIR_BYTES = 2 * ESCAPE_BYTES };

static bool read_unit(rx_text text, size_t offset, uint32_t *unit) {
    size_t end = offset + 2;
    *unit = rx_take_digits(text, &end, 16, ESCAPE_BYTES - 2, UINT16_MAX);
    return end == offset + ESCAPE_BYTES && text.data[offset] == '\\' &&
           text.data[offset + 1] == 'u';
}

size_t rx_read_unicode_escape(rx_text text, size_t offset, uint32_t *code_point) {
    if (!read_unit(text, offset, code_point)) {
        return 0;
    }
    uint32_t low = 0;
    if (rx_is_high_surrogate(*code_point) && read_unit(text, offset + ESCAPE_BYTES, &low) &&
        rx_is_low_surrogate(low)) {
        *code_point = rx_join_surrogates(*code_point, low);
        return PAIR_BYTES;
    }
    return ESCAPE_BYTES;
}
