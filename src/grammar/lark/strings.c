/* Decodes a string in quotes. */
#include "base/utf8.h"
#include "grammar/lark/reader.h"

static bool take_hex(rx_text text, size_t *at, size_t count, uint32_t *number) {
    size_t start = *at;
    *number = rx_take_digits(text, at, 16, count, RX_LAST_CODE_POINT);
    return *at - start == count;
}

static uint32_t join_pair(rx_lark_reader *in, size_t start, size_t *at, uint32_t first) {
    size_t end = *at + 2;
    uint32_t second = 0;
    if (!rx_is_high_surrogate(first) || rx_byte_at(in->text, *at) != '\\' ||
        rx_byte_at(in->text, *at + 1) != 'u' || !take_hex(in->text, &end, 4, &second) ||
        !rx_is_low_surrogate(second)) {
        rx_lark_refuse(in, (rx_span){(uint32_t)start, (uint32_t)*at},
                       "this is half of a surrogate pair", "write the character itself");
    }
    *at = end;
    return rx_join_surrogates(first, second);
}

/* As meant, the backslash of an unknown escape stands for itself. */
static uint32_t take_escape(rx_lark_reader *in, size_t *at) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    size_t start = *at;
    char letter = rx_byte_at(in->text, start + 1);
    uint32_t code_point = 0;
    *at += 2;
    if (rx_byte_is_among(letter, letters)) {
        return (uint32_t)meanings[strchr(letters, letter) - letters];
    }
    if (letter == '\'' && in->is_meant) {
        return '\'';
    }
    size_t digits = letter == 'u' ? 4 : letter == 'x' ? 2 : letter == 'U' && in->is_meant ? 8 : 0;
    if (digits && take_hex(in->text, at, digits, &code_point)) {
        if (letter == 'x' && !in->rules->takes_hex_escapes) {
            rx_lark_refuse(in, (rx_span){(uint32_t)start, (uint32_t)*at},
                           "its strings have no \\x escape",
                           rx_format(in->arena, "write \\u%04x", (unsigned)code_point));
        }
        return rx_is_surrogate(code_point) ? join_pair(in, start, at, code_point) : code_point;
    }
    *at = start + 1;
    if (in->is_meant) {
        return '\\';
    }
    rx_utf8_next(in->text, at);
    rx_lark_refuse(in, (rx_span){(uint32_t)start, (uint32_t)*at},
                   digits ? "this escape lacks hexadecimal digits" : "a string has no such escape",
                   "use the escapes of JSON; for a backslash itself, write \\\\");
}

static size_t closing_quote(rx_lark_reader *in, size_t start) {
    size_t at = start + 1;
    for (bool is_escaped = false; at < in->text.length; at++) {
        char byte = in->text.data[at];
        if (byte == '\n' || byte == '\r') {
            break;
        }
        if (byte == in->text.data[start] && !is_escaped) {
            return at;
        }
        is_escaped = byte == '\\' && !is_escaped;
    }
    rx_lark_refuse(in, (rx_span){(uint32_t)start, (uint32_t)at},
                   "this string is not closed on its line",
                   "close it, and write a line break in it as \\n");
}

rx_lark_token rx_lark_scan_string(rx_lark_reader *in, size_t start) {
    size_t end = closing_quote(in, start);
    /* No escape is shorter than what it stands for. */
    char *decoded = RX_NEW_ARRAY(in->arena, char, end - start + RX_UTF8_MAX_BYTES);
    size_t length = 0;
    for (size_t at = start + 1; at < end;) {
        unsigned char byte = (unsigned char)in->text.data[at];
        if (byte == '\\') {
            length += rx_utf8_encode(take_escape(in, &at), decoded + length);
        } else if ((byte < ' ' && !in->is_meant) || (byte == 0x7F && !in->rules->takes_delete)) {
            rx_lark_refuse(in, (rx_span){(uint32_t)at, (uint32_t)at + 1},
                           "a string holds a control character",
                           rx_format(in->arena, "write it as \\u%04x", byte));
        } else {
            decoded[length++] = in->text.data[at++];
        }
    }
    size_t after = end + 1 + (rx_byte_at(in->text, end + 1) == 'i');
    return (rx_lark_token){.kind = RX_LARK_STRING,
                           .span = {(uint32_t)start, (uint32_t)after},
                           .text = {decoded, length},
                           .flags = rx_text_slice(in->text, end + 1, after)};
}
