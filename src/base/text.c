#define _GNU_SOURCE /* NOLINT: for memmem, which POSIX has only since 2024 */
#include "base/text.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

bool rx_text_is_among(rx_text text, const char *const *strings) {
    char first = rx_byte_at(text, 0);
    while (*strings && !(**strings == first && rx_text_is(text, *strings))) {
        strings++;
    }
    return *strings != NULL;
}

size_t rx_text_find(rx_text text, const char *wanted) {
    const char *found = text.length ? memmem(text.data, text.length, wanted, strlen(wanted)) : NULL;
    return found ? (size_t)(found - text.data) : text.length;
}

enum { START_BITS = 12 };

static uint32_t hash_of_start(const char *text) {
    uint32_t start = 0;
    memcpy(&start, text, sizeof start);
    return start * 0x9E3779B1U >> (sizeof start * CHAR_BIT - START_BITS);
}

/* The first four bytes of each string have a mark in a table, so one pass serves all. */
bool rx_text_contains_any(rx_text text, const char *const *strings) {
    enum { BYTES = sizeof(uint32_t) };
    uint8_t first[1 << START_BITS] = {0}; /* the first string that starts so, counting from 1 */
    for (size_t i = 0; strings[i]; i++) {
        uint8_t *mark = &first[hash_of_start(strings[i])];
        *mark = *mark ? *mark : i < UINT8_MAX ? (uint8_t)(i + 1) : UINT8_MAX;
    }
    for (size_t at = 0; at + BYTES <= text.length; at++) {
        const char *next = text.data + at;
        while (at + 2 * BYTES <= text.length &&
               !(first[hash_of_start(next)] | first[hash_of_start(next + 1)] |
                 first[hash_of_start(next + 2)] | first[hash_of_start(next + 3)])) {
            at += BYTES;
            next += BYTES;
        }
        for (size_t i = first[hash_of_start(next)]; i && strings[i - 1]; i++) {
            if (memcmp(next, strings[i - 1], BYTES) == 0 &&
                rx_text_starts_with((rx_text){next, text.length - at}, strings[i - 1])) {
                return true;
            }
        }
    }
    return false;
}

uint32_t rx_text_hash(rx_text text) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (size_t i = 0; i < text.length; i++) {
        hash = (hash ^ (unsigned char)text.data[i]) * 16777619U;
    }
    return hash;
}

rx_text rx_text_copy(rx_arena *arena, rx_text text) {
    char *copy = RX_NEW_ARRAY(arena, char, text.length + 1);
    if (text.length) {
        memcpy(copy, text.data, text.length);
    }
    return (rx_text){copy, text.length};
}

const char *rx_string_copy(rx_arena *arena, const char *string) {
    return string ? rx_text_copy(arena, rx_text_of(string)).data : NULL;
}

const char *rx_vformat(rx_arena *arena, const char *format, va_list arguments) {
    enum { USUAL_BYTES = 512 };
    char usual[USUAL_BYTES];
    va_list first;
    va_copy(first, arguments);
    int length = vsnprintf(usual, sizeof usual, format, first);
    va_end(first);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *string = RX_NEW_ARRAY(arena, char, size);
    if (size <= sizeof usual) {
        return memcpy(string, usual, size - 1);
    }
    vsnprintf(string, size, format, arguments);
    return string;
}

const char *rx_format(rx_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *string = rx_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

int rx_hex_digit(uint32_t character) {
    if (character >= '0' && character <= '9') {
        return (int)(character - '0');
    }
    uint32_t lower = character | 0x20;
    return lower >= 'a' && lower <= 'f' ? (int)(lower - 'a' + 10) : -1;
}

uint32_t rx_take_digits(rx_text text, size_t *at, unsigned base, size_t most, uint32_t limit) {
    uint32_t number = 0;
    for (; most; most--, ++*at) {
        unsigned digit = (unsigned)rx_hex_digit((unsigned char)rx_byte_at(text, *at));
        if (digit >= base || (uint64_t)number * base + digit > limit) {
            break;
        }
        number = number * base + digit;
    }
    return number;
}

size_t rx_text_skip(rx_text text, size_t at, const char *bytes) {
    while (rx_byte_is_among(rx_byte_at(text, at), bytes)) {
        at++;
    }
    return at;
}

size_t rx_text_skip_to(rx_text text, size_t at, const char *bytes) {
    while (at < text.length && !rx_byte_is_among(text.data[at], bytes)) {
        at++;
    }
    return at;
}
