#include "document/coding_line.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

enum { LONGEST_NAME = 40, CHUNK_BYTES = 4096 };

static size_t skip(rx_text text, size_t at, const char *set) {
    while (at < text.length && text.data[at] && strchr(set, text.data[at])) {
        at++;
    }
    return at;
}

/* Empty if `line` declares none. */
static rx_text declared_name(rx_text line) {
    size_t hash = skip(line, 0, " \t\f");
    size_t sign = rx_text_find(line, "coding") + strlen("coding");
    if (skip(line, hash, "#") == hash || skip(line, sign, ":=") == sign) {
        return rx_text_of("");
    }
    size_t start = skip(line, sign + 1, " \t");
    size_t end = start;
    while (end < line.length && end - start < LONGEST_NAME &&
           (isalnum((unsigned char)line.data[end]) || skip(line, end, "-_.") > end)) {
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

bool rx_convert(const char *from, const char *to, rx_text bytes, rx_buffer *text) {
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

rx_text rx_apply_coding_line(rx_arena *arena, rx_text bytes, const char **applied) {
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
        if (rx_convert(encoding, "UTF-8", bytes, &text)) {
            *applied = encoding;
            return rx_buffer_finish(&text, arena);
        }
        rx_buffer_free(&text);
    }
    return bytes;
}
