#include "document/encoding.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "document/coding_line.h"

enum { BYTE_ORDER_MARK = 0xFEFF };

#define NUL_FAULT "a NUL byte; this is not a text file"

/* The code unit at `offset`; above any code point if the bytes end within it. */
static uint32_t unit_at(rx_text bytes, size_t offset, rx_encoding encoding) {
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

bool rx_is_ascii(rx_text text) {
    size_t at = 0;
    while (at < text.length && (unsigned char)text.data[at] < RX_FIRST_NON_ASCII) {
        at++;
    }
    return at == text.length;
}

/* Without a mark, the zero bytes of the first two characters give the encoding away. */
static const rx_encoding *detect_wide(rx_text bytes) {
    static const rx_encoding encodings[] = {{.width = 4},
                                            {.width = 4, .big_endian = true},
                                            {.width = 2},
                                            {.width = 2, .big_endian = true}};
    for (size_t i = 0; i < RX_COUNT(encodings); i++) {
        uint32_t first = unit_at(bytes, 0, encodings[i]);
        uint32_t second = unit_at(bytes, encodings[i].width, encodings[i]);
        if (first == BYTE_ORDER_MARK || (is_ascii_unit(first) && is_ascii_unit(second))) {
            return &encodings[i];
        }
    }
    return NULL;
}

static rx_text decode_wide(rx_arena *arena, rx_text bytes, rx_encoding encoding,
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

static rx_text decode_utf8(rx_arena *arena, rx_text bytes, size_t *marks, const char **fault) {
    static const char mark[] = RX_BYTE_ORDER_MARK;
    while (rx_text_starts_with(bytes, mark)) {
        bytes = rx_text_slice(bytes, strlen(mark), bytes.length);
        ++*marks;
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

rx_text rx_decode_file(rx_arena *arena, rx_text bytes, rx_encoding *encoding, const char **fault) {
    *fault = NULL;
    const rx_encoding *wide = detect_wide(bytes);
    *encoding = wide ? *wide : (rx_encoding){0};
    if (wide) {
        encoding->marks = unit_at(bytes, 0, *wide) == BYTE_ORDER_MARK;
        return decode_wide(arena, bytes, *wide, fault);
    }
    /* Valid UTF-8 is taken as such. If it is ASCII, the line still rules what is added later. */
    if (rx_utf8_valid_length(bytes) < bytes.length) {
        bytes = rx_apply_coding_line(arena, bytes, &encoding->name);
    } else if (rx_is_ascii(bytes) &&
               !rx_text_equal(rx_apply_coding_line(arena, bytes, &encoding->name), bytes)) {
        encoding->name = NULL;
    }
    return decode_utf8(arena, bytes, &encoding->marks, fault);
}

static void add_unit(rx_buffer *bytes, uint32_t unit, rx_encoding encoding) {
    for (size_t i = 0; i < encoding.width; i++) {
        size_t index = encoding.big_endian ? encoding.width - 1 - i : i;
        rx_buffer_add_byte(bytes, (char)(unit >> 8 * index));
    }
}

bool rx_encode_text(rx_buffer *bytes, rx_text text, rx_encoding encoding) {
    if (encoding.name) {
        return rx_convert("UTF-8", encoding.name, text, bytes);
    }
    if (!encoding.width) {
        rx_buffer_add(bytes, text);
        return true;
    }
    for (size_t at = 0; at < text.length;) {
        uint32_t code_point = rx_utf8_next(text, &at);
        if (encoding.width == 2 && code_point >= RX_FIRST_ASTRAL) {
            add_unit(bytes, rx_high_surrogate(code_point), encoding);
            code_point = rx_low_surrogate(code_point);
        }
        add_unit(bytes, code_point, encoding);
    }
    return true;
}
