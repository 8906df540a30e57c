#include "document/encoding.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"

enum { LONGEST_NAME = 40, CHUNK_BYTES = 4096 };

/* Empty if `line` declares none. */
static rx_text declared_name(rx_text line) {
    size_t hash = rx_text_skip(line, 0, " \t\f");
    size_t sign = rx_text_find(line, "coding") + strlen("coding");
    if (rx_text_skip(line, hash, "#") == hash || rx_text_skip(line, sign, ":=") == sign) {
        return rx_text_of("");
    }
    size_t start = rx_text_skip(line, sign + 1, " \t");
    size_t end = start;
    while (end < line.length && end - start < LONGEST_NAME &&
           (isalnum((unsigned char)line.data[end]) || rx_byte_is_among(line.data[end], "-_."))) {
        end++;
    }
    return rx_text_slice(line, start, end);
}

static rx_text find_name(rx_text bytes) {
    rx_text name = rx_text_of("");
    for (int line = 0; line < 2 && !name.length && bytes.length; line++) {
        size_t end = rx_text_find(bytes, "\n");
        name = declared_name(rx_text_slice(bytes, 0, end));
        bytes = rx_text_slice(bytes, end + (end < bytes.length), bytes.length);
    }
    return name;
}

/* Appends `bytes`, converted as far as they can be. Returns whether that is all of them. */
static bool convert(const char *from, const char *to, rx_text bytes, rx_buffer *text) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *input = (char *)bytes.data;
    bool is_valid = true;
    while (bytes.length && is_valid) {
        char chunk[CHUNK_BYTES];
        char *output = chunk;
        size_t room = sizeof chunk;
        is_valid =
            iconv(converter, &input, &bytes.length, &output, &room) != (size_t)-1 || errno == E2BIG;
        rx_buffer_add(text, (rx_text){chunk, sizeof chunk - room});
    }
    iconv_close(converter);
    return is_valid;
}

/* `bytes` as UTF-8, or unchanged unless a comment in their first two lines, such as `# coding:
 * latin-1`, names an encoding that they are valid in. Then `*applied` is set to that. */
static rx_text apply_coding_line(rx_arena *arena, rx_text bytes, const char **applied) {
    rx_text name = find_name(bytes);
    /* Python lets - and _ stand for one another and for nothing; iconv knows one spelling. */
    static const char *const separators[] = {"-", "", "_"};
    for (size_t i = 0; name.length && i < RX_COUNT(separators); i++) {
        rx_buffer spelling = {0};
        for (size_t at = 0; at < name.length; at++) {
            rx_buffer_add(&spelling, strchr("-_", name.data[at]) ? rx_text_of(separators[i])
                                                                 : rx_text_slice(name, at, at + 1));
        }
        rx_buffer text = {0};
        const char *encoding = rx_buffer_finish(&spelling, arena).data;
        if (convert(encoding, "UTF-8", bytes, &text)) {
            *applied = encoding;
            return rx_buffer_finish(&text, arena);
        }
        rx_buffer_free(&text);
    }
    return bytes;
}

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
    static const rx_encoding encodings[] = {{"UTF-32LE", 4, false, 0},
                                            {"UTF-32BE", 4, true, 0},
                                            {"UTF-16LE", 2, false, 0},
                                            {"UTF-16BE", 2, true, 0}};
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
    rx_buffer decoded = {0};
    bytes = rx_text_slice(bytes, encoding.marks * encoding.width, bytes.length);
    bool is_valid = convert(encoding.name, "UTF-8", bytes, &decoded);
    rx_text text = rx_buffer_finish(&decoded, arena);
    if (strlen(text.data) < text.length) {
        *fault = NUL_FAULT;
    } else if (!is_valid) {
        *fault = rx_format(arena, "invalid UTF-%zu; save the file as UTF-8", encoding.width * 8);
    }
    return rx_text_of(text.data);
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
        return decode_wide(arena, bytes, *encoding, fault);
    }
    /* Valid UTF-8 is taken as such. An ASCII file keeps the encoding that its coding line names,
     * since a fix may add other characters. */
    if (rx_utf8_valid_length(bytes) < bytes.length) {
        bytes = apply_coding_line(arena, bytes, &encoding->name);
    } else if (find_name(bytes).length && rx_is_ascii(bytes) &&
               !rx_text_equal(apply_coding_line(arena, bytes, &encoding->name), bytes)) {
        encoding->name = NULL;
    }
    return decode_utf8(arena, bytes, &encoding->marks, fault);
}

bool rx_encode_text(rx_buffer *bytes, rx_text text, rx_encoding encoding) {
    if (encoding.name) {
        return convert("UTF-8", encoding.name, text, bytes);
    }
    rx_buffer_add(bytes, text);
    return true;
}
