#include "document/encoding.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "document/coding_line.h"

enum { BYTE_ORDER_MARK = 0xFEFF };

#define NUL_FAULT "a NUL byte; this is not a text file"

typedef struct {
    size_t width;
    bool big_endian;
} wide_encoding;

/* The code unit at `offset`; above any code point if the bytes end within it. */
static uint32_t unit_at(rx_text bytes, size_t offset, wide_encoding encoding) {
    if (offset + encoding.width > bytes.length) {
        return UINT32_MAX;
    }
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.width; i++) {
        size_t index = encoding.big_endian ? i : encoding.width - 1 - i;
        unit = unit << 8 | (unsigned char)bytes.data[offset + index];
    }
    return unit;
}

static bool is_ascii_unit(uint32_t unit) {
    return unit > 0 && unit < RX_FIRST_NON_ASCII;
}

/* Without a mark, the zero bytes of the first two characters give the encoding away. */
static const wide_encoding *detect_wide(rx_text bytes) {
    static const wide_encoding encodings[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < RX_COUNT(encodings); i++) {
        uint32_t first = unit_at(bytes, 0, encodings[i]);
        uint32_t second = unit_at(bytes, encodings[i].width, encodings[i]);
        if (first == BYTE_ORDER_MARK || (is_ascii_unit(first) && is_ascii_unit(second))) {
            return &encodings[i];
        }
    }
    return NULL;
}

static rx_text decode_wide(rx_arena *arena, rx_text bytes, wide_encoding encoding,
                           const char **fault) {
    rx_buffer text = {0};
    size_t offset = unit_at(bytes, 0, encoding) == BYTE_ORDER_MARK ? encoding.width : 0;
    for (; offset < bytes.length && !*fault; offset += encoding.width) {
        uint32_t code_point = unit_at(bytes, offset, encoding);
        uint32_t next = unit_at(bytes, offset + encoding.width, encoding);
        if (encoding.width == 2 && rx_is_high_surrogate(code_point) && rx_is_low_surrogate(next)) {
            code_point = rx_join_surrogates(code_point, next);
            offset += encoding.width;
        }
        if (code_point == 0) {
            *fault = NUL_FAULT;
        } else if (rx_is_surrogate(code_point) || code_point > RX_LAST_CODE_POINT) {
            *fault =
                rx_format(arena, "invalid UTF-%zu; save the file as UTF-8", encoding.width * 8);
        } else {
            rx_buffer_add_code_point(&text, code_point);
        }
    }
    return rx_buffer_finish(&text, arena);
}

static rx_text decode_utf8(rx_arena *arena, rx_text bytes, const char **fault) {
    static const char mark[] = "\xEF\xBB\xBF";
    while (rx_text_starts_with(bytes, mark)) {
        bytes = rx_text_slice(bytes, strlen(mark), bytes.length);
    }
    size_t length = rx_utf8_valid_length(bytes);
    const char *nul = memchr(bytes.data, '\0', length);
    if (nul) {
        length = (size_t)(nul - bytes.data);
        *fault = NUL_FAULT;
    } else if (length < bytes.length) {
        *fault = rx_format(arena, "invalid UTF-8 (byte 0x%02X); save the file as UTF-8",
                           (unsigned char)bytes.data[length]);
    }
    return rx_text_copy(arena, rx_text_slice(bytes, 0, length));
}

rx_text rx_decode_file(rx_arena *arena, rx_text bytes, const char **fault) {
    *fault = NULL;
    const wide_encoding *wide = detect_wide(bytes);
    if (!wide && rx_utf8_valid_length(bytes) < bytes.length) {
        bytes = rx_apply_coding_line(arena, bytes);
    }
    return wide ? decode_wide(arena, bytes, *wide, fault) : decode_utf8(arena, bytes, fault);
}
