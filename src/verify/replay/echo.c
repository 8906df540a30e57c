/* Takes out of a message what it repeats of a text that is not to be kept. */
#include <string.h>

#include "base/buffer.h"
#include "base/utf8.h"
#include "verify/replay/secrets.h"

/* Texts share shorter stretches by chance. Between two that are found, an escape may lie. */
enum { STRETCH = 16, SHORTEST_TEXT = 4, GAP = 2 * STRETCH };

static bool holds(rx_text text, const char *wanted, size_t length) {
    for (size_t at = 0; at + length <= text.length; at++) {
        if (text.data[at] == *wanted && memcmp(text.data + at, wanted, length) == 0) {
            return true;
        }
    }
    return false;
}

static void mark(bool *is_echo, rx_text message, rx_text text) {
    size_t length = text.length < STRETCH ? text.length : STRETCH;
    size_t end = 0;
    for (size_t at = 0; length >= SHORTEST_TEXT && at + length <= message.length; at++) {
        if (holds(text, message.data + at, length)) {
            size_t start = end && at < end + GAP && end < at ? end : at;
            end = at + length;
            memset(is_echo + start, true, end - start);
        }
    }
}

static void add_escape(rx_buffer *out, uint32_t character) {
    if (character >= RX_FIRST_ASTRAL) {
        add_escape(out, rx_high_surrogate(character));
        character = rx_low_surrogate(character);
    }
    rx_buffer_format(out, "\\u%04x", (unsigned)character);
}

typedef enum { AS_ONE_LINE, AS_JSON, AS_ASCII_JSON, SPELLING_COUNT } spelling;

static rx_text respell(rx_arena *arena, rx_text text, spelling how) {
    static const char plain[] = "\n\r\t\"\\";
    static const char letters[] = "nrt\"\\";
    rx_buffer out = {0};
    for (size_t at = 0; at < text.length;) {
        size_t start = at;
        uint32_t character = rx_utf8_next(text, &at);
        const char *special =
            character && character < RX_FIRST_NON_ASCII ? strchr(plain, (int)character) : NULL;
        if (how == AS_ONE_LINE && character < ' ') {
            rx_buffer_add_byte(&out, ' ');
        } else if (how != AS_ONE_LINE && special) {
            rx_buffer_format(&out, "\\%c", letters[special - plain]);
        } else if (how == AS_ASCII_JSON && character >= RX_FIRST_NON_ASCII) {
            add_escape(&out, character);
        } else {
            rx_buffer_add(&out, rx_text_slice(text, start, at));
        }
    }
    return rx_buffer_finish(&out, arena);
}

const char *rx_without_echo(rx_arena *arena, const char *message, rx_text text, const char *label) {
    rx_text whole = rx_text_of(message);
    bool *is_echo = RX_NEW_ARRAY(arena, bool, whole.length + 1);
    for (spelling how = 0; how < SPELLING_COUNT; how++) {
        mark(is_echo, whole, respell(arena, text, how));
    }
    return rx_mask(arena, whole, is_echo, label).data;
}
