#include "base/utf8.h"

static const uint32_t smallest_of_length[] = {0, 0, 0x80, 0x800, RX_FIRST_ASTRAL};

size_t rx_utf8_encode(uint32_t code_point, char bytes[RX_UTF8_MAX_BYTES]) {
    static const unsigned char lead_bits[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = 1;
    while (length < RX_UTF8_MAX_BYTES && code_point >= smallest_of_length[length + 1]) {
        length++;
    }
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    bytes[0] = (char)(lead_bits[length] | code_point);
    return length;
}

/* The length of the character at `offset`, or 0 if there is none. */
static size_t decode(rx_text text, size_t offset, uint32_t *code_point) {
    const unsigned char *bytes = (const unsigned char *)text.data + offset;
    if (bytes[0] < RX_FIRST_NON_ASCII) {
        *code_point = bytes[0];
        return 1;
    }
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || length > text.length - offset) {
        return 0;
    }
    uint32_t value = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    *code_point = value;
    return value >= smallest_of_length[length] && value <= RX_LAST_CODE_POINT ? length : 0;
}

uint32_t rx_utf8_next_wide(rx_text text, size_t *offset) {
    uint32_t code_point = 0;
    size_t length = decode(text, *offset, &code_point);
    *offset += length ? length : 1;
    return length ? code_point : RX_REPLACEMENT_CHARACTER;
}

size_t rx_utf8_count(rx_text text) {
    size_t count = 0;
    for (size_t offset = 0; offset < text.length; count++) {
        rx_utf8_next(text, &offset);
    }
    return count;
}

static size_t skip_ascii(rx_text text, size_t offset) {
    const uint64_t high_bits = 0x8080808080808080U;
    for (uint64_t word = 0; offset + sizeof word <= text.length; offset += sizeof word) {
        memcpy(&word, text.data + offset, sizeof word);
        if (word & high_bits) {
            break;
        }
    }
    while (offset < text.length && (unsigned char)text.data[offset] <= '\x7f') {
        offset++;
    }
    return offset;
}

size_t rx_utf8_valid_length(rx_text text) {
    size_t offset = 0;
    while ((offset = skip_ascii(text, offset)) < text.length) {
        uint32_t code_point = 0;
        size_t length = decode(text, offset, &code_point);
        if (!length || rx_is_surrogate(code_point)) {
            break;
        }
        offset += length;
    }
    return offset;
}
