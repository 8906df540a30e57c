/* Bounds the number of tokens in YAML text without parsing it: each needs a punctuation mark or a
 * line end to set it apart. A literal block, such as a schema in a lock file, is one token. */
#include <ctype.h>
#include <string.h>

#include "document/yaml_parts.h"

static size_t indent_at(rx_text text, size_t line_start) {
    return rx_text_skip(text, line_start, " ") - line_start;
}

/* Where the literal block ends that the line before `start` opens; `start` if it opens none. */
static size_t end_of_block(const rx_punctuation_counter *from, size_t start) {
    rx_text text = from->text;
    rx_text line = rx_text_slice(text, from->line_start, start);
    if (!rx_text_ends_with(line, ": |-\n") && !rx_text_ends_with(line, ": |-\r\n")) {
        return start;
    }
    for (size_t outer = indent_at(text, from->line_start); indent_at(text, start) > outer;) {
        const char *end = memchr(text.data + start, '\n', text.length - start);
        start = end ? (size_t)(end - text.data) + 1 : text.length;
    }
    return start;
}

void rx_count_punctuation(rx_punctuation_counter *from, size_t length) {
    for (size_t end = from->given + length; from->given < end;) {
        unsigned char byte = (unsigned char)from->text.data[from->given++];
        if (from->given < from->block_end) {
            continue;
        }
        from->marks += ispunct(byte) || byte == '\n' || byte == '\r';
        if (byte == '\n') {
            from->line_start = from->block_end =
                from->given == from->block_end ? from->given : end_of_block(from, from->given);
        }
    }
}
