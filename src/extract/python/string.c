#include "extract/python/string.h"

#include <string.h>

#include "base/utf8.h"
#include "extract/python/tokens.h"

enum { OCTAL = 8, HEXADECIMAL = 16 };

typedef struct {
    rx_code_string *string;
    rx_text source; /* ends at the closing quotes */
    uint32_t at;
} decoder;

static void copy_byte(decoder *d) {
    rx_code_string_copy(d->string, d->source, (rx_span){d->at, d->at + 1});
    d->at++;
}

/* One byte, and those after it that mean nothing in any kind of string. */
static void copy_plain_text(decoder *d) {
    uint32_t start = d->at++;
    const char *text = d->source.data;
    while (d->at < d->source.length && text[d->at] != '\\' && text[d->at] != '\r' &&
           text[d->at] != '{' && text[d->at] != '}') {
        d->at++;
    }
    rx_code_string_copy(d->string, d->source, (rx_span){start, d->at});
}

static void replace(decoder *d, uint32_t length, uint32_t code_point) {
    rx_code_string_escape(d->string, code_point, (rx_span){d->at, d->at + length});
    d->at += length;
}

/* The digits come after `lead` bytes. */
static bool read_number(decoder *d, uint32_t lead, unsigned base, uint32_t fewest, uint32_t most) {
    size_t end = d->at + lead;
    uint32_t value = rx_take_digits(d->source, &end, base, most, RX_LAST_CODE_POINT);
    uint32_t length = (uint32_t)end - d->at;
    replace(d, length, value);
    return length >= lead + fewest;
}

static bool read_escape(decoder *d) {
    static const char letters[] = "\\'\"abfnrtv";
    static const char meanings[] = "\\'\"\a\b\f\n\r\t\v";
    char letter = d->source.data[d->at + 1];
    const char *simple = strchr(letters, letter);
    if (simple) {
        replace(d, 2, (unsigned char)meanings[simple - letters]);
    } else if (letter == '\r' || letter == '\n') {
        d->at += letter == '\r' && rx_byte_at(d->source, d->at + 2) == '\n' ? 3 : 2;
    } else if (letter >= '0' && letter <= '7') {
        return read_number(d, 1, OCTAL, 1, 3);
    } else if (strchr("xuU", letter)) {
        uint32_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
        return read_number(d, 2, HEXADECIMAL, digits, digits);
    } else {
        copy_byte(d);
    }
    return letter != 'N';
}

bool rx_py_decode_string(rx_code_string *string, rx_text source, rx_span literal) {
    rx_py_opening opening;
    rx_py_read_opening(source, literal.start, &opening);
    rx_code_string_open(string, RX_LITERAL_PYTHON, literal);
    decoder d = {string, rx_text_slice(source, 0, literal.end - opening.quote_length),
                 opening.body};
    bool is_known = !opening.is_bytes;
    while (is_known && d.at < d.source.length) {
        char byte = source.data[d.at];
        if (byte == '\\' && !opening.is_raw) {
            is_known = read_escape(&d);
        } else if (byte == '\r') {
            replace(&d, 1 + (rx_byte_at(d.source, d.at + 1) == '\n'), '\n');
        } else if (opening.is_formatted && (byte == '{' || byte == '}')) {
            is_known = rx_byte_at(d.source, d.at + 1) == byte;
            replace(&d, 2, (unsigned char)byte);
        } else {
            copy_plain_text(&d);
        }
    }
    return is_known;
}
