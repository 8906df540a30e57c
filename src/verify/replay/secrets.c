#include "verify/replay/secrets.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"

enum { PIECE = 8, CUT_PIECE = 4, LONGEST_WORD = 11, MOST_LAYERS = 8 };

/* A text with some layers of escapes undone. */
typedef struct {
    char *data;
    size_t length;
    uint32_t *origins; /* where each byte, and the end, lie in the text as it came */
} decoded;

/* Reads up to `most` digits, and returns how many there were. */
static size_t read_digits(rx_text text, size_t at, size_t most, int base, uint32_t *value) {
    size_t count = 0;
    for (*value = 0; count < most && at + count < text.length; count++) {
        int digit = rx_hex_digit((unsigned char)text.data[at + count]);
        if (digit < 0 || digit >= base) {
            break;
        }
        *value = *value * (uint32_t)base + (uint32_t)digit;
    }
    return count;
}

/* The length of the escape that starts `text`, or 0. It stands for a character, or for a byte. */
static size_t read_escape(rx_text text, uint32_t *value, bool *is_byte) {
    static const struct {
        const char *start, *end;
        size_t fewest, most;
        int base;
        bool is_byte;
    } numbered[] = {{"%", "", 2, 2, 16, true},     {"\\x", "", 2, 2, 16, true},
                    {"\\u", "", 4, 4, 16, false},  {"&#x", ";", 1, 5, 16, false},
                    {"&#X", ";", 1, 5, 16, false}, {"&#", ";", 1, 6, 10, false}};
    static const char *const named[][2] = {{"\\\\", "\\"}, {"\\/", "/"},   {"\\\"", "\""},
                                           {"\\'", "'"},   {"&amp;", "&"}, {"&quot;", "\""},
                                           {"&lt;", "<"},  {"&gt;", ">"}};
    if (!strchr("%\\&", *text.data)) {
        return 0;
    }
    for (size_t i = 0; i < RX_COUNT(numbered); i++) {
        size_t start = strlen(numbered[i].start);
        size_t count = read_digits(text, start, numbered[i].most, numbered[i].base, value);
        if (rx_text_starts_with(text, numbered[i].start) && count >= numbered[i].fewest &&
            rx_text_starts_with(rx_text_slice(text, start + count, text.length), numbered[i].end)) {
            *is_byte = numbered[i].is_byte;
            return start + count + strlen(numbered[i].end);
        }
    }
    for (size_t i = 0; i < RX_COUNT(named); i++) {
        if (rx_text_starts_with(text, named[i][0])) {
            *value = (unsigned char)*named[i][1];
            return strlen(named[i][0]);
        }
    }
    return 0;
}

/* Moves `*at` past one escape or byte, and returns how many `bytes` it stands for. */
static size_t read_unit(rx_text text, size_t *at, char bytes[RX_UTF8_MAX_BYTES]) {
    uint32_t value = 0;
    uint32_t low = 0;
    bool is_byte = false;
    size_t length = read_escape(rx_text_slice(text, *at, text.length), &value, &is_byte);
    bytes[0] = length ? (char)value : text.data[*at];
    *at += length ? length : 1;
    if (!length || is_byte) {
        return 1;
    }
    if (rx_is_high_surrogate(value) && *at < text.length) {
        length = read_escape(rx_text_slice(text, *at, text.length), &low, &is_byte);
        if (length && rx_is_low_surrogate(low)) {
            value = rx_join_surrogates(value, low);
            *at += length;
        }
    }
    return rx_utf8_encode(value, bytes);
}

/* A form turns a space into a plus, and its decoder turns a plus into a space. */
static char fold(char byte) {
    return byte == ' ' ? '+' : byte;
}

static decoded start_decoding(rx_arena *arena, rx_text text) {
    decoded copy = {RX_NEW_ARRAY(arena, char, text.length + 1), text.length,
                    RX_NEW_ARRAY(arena, uint32_t, text.length + 1)};
    for (size_t i = 0; i < text.length; i++) {
        copy.data[i] = fold(text.data[i]);
        copy.origins[i + 1] = (uint32_t)i + 1;
    }
    return copy;
}

static rx_text text_of(const decoded *text) {
    return (rx_text){text->data, text->length};
}

/* In place, as an escape is longer than what it stands for. False if there was none. */
static bool undo_layer(decoded *text) {
    rx_text before = text_of(text);
    text->length = 0;
    for (size_t at = 0; at < before.length;) {
        char bytes[RX_UTF8_MAX_BYTES];
        uint32_t origin = text->origins[at];
        size_t count = read_unit(before, &at, bytes);
        for (size_t i = 0; i < count; i++) {
            text->data[text->length] = fold(bytes[i]);
            text->origins[text->length++] = origin;
        }
    }
    text->origins[text->length] = text->origins[before.length];
    return text->length < before.length;
}

/* A secret may hold what looks like an escape, which is undone with those around it. */
void rx_add_secret(rx_arena *arena, rx_secrets *secrets, const char *secret) {
    if (!secret || !*secret) {
        return;
    }
    decoded text = start_decoding(arena, rx_text_of(secret));
    do {
        rx_text spelling = rx_text_copy(arena, text_of(&text));
        RX_PUSH(arena, secrets->spellings, spelling);
        for (size_t at = 0; at + PIECE <= spelling.length; at++) {
            rx_text_map_put(arena, &secrets->pieces, rx_text_slice(spelling, at, at + PIECE),
                            text.data);
        }
    } while (undo_layer(&text));
}

static void mark(bool *is_secret, const decoded *text, size_t start, size_t end) {
    memset(is_secret + text->origins[start], true, text->origins[end] - text->origins[start]);
}

/* A stand-in such as "sk-no-key-required" shares its words with ordinary messages. */
static void mark_unless_word(bool *is_secret, const decoded *text, size_t start, size_t end) {
    bool is_word = end - start <= LONGEST_WORD;
    for (size_t at = start; is_word && at < end; at++) {
        is_word = islower((unsigned char)text->data[at]);
    }
    if (!is_word) {
        mark(is_secret, text, start, end);
    }
}

static void mark_pieces(bool *is_secret, const decoded *text, const rx_text_map *pieces) {
    size_t start = 0;
    size_t end = 0;
    for (size_t at = 0; at + PIECE <= text->length; at++) {
        if (rx_text_map_get(pieces, (rx_text){text->data + at, PIECE})) {
            if (at > end) {
                mark_unless_word(is_secret, text, start, end);
                start = at;
            }
            end = at + PIECE;
        }
    }
    mark_unless_word(is_secret, text, start, end);
}

/* What mark_pieces passes over: a short secret, and the little that a cut leaves of any. */
static void mark_short(bool *is_secret, const decoded *text, rx_text secret) {
    for (size_t at = 0; secret.length <= LONGEST_WORD && at + secret.length <= text->length; at++) {
        if (memcmp(text->data + at, secret.data, secret.length) == 0) {
            mark(is_secret, text, at, at + secret.length);
        }
    }
    for (size_t n = CUT_PIECE; n < PIECE && n <= secret.length && n <= text->length; n++) {
        if (memcmp(text->data + text->length - n, secret.data, n) == 0) {
            mark_unless_word(is_secret, text, text->length - n, text->length);
        }
        if (memcmp(text->data, secret.data + secret.length - n, n) == 0) {
            mark_unless_word(is_secret, text, 0, n);
        }
    }
}

static size_t mask_end(rx_text text, size_t at) {
    for (;;) {
        rx_text rest = rx_text_slice(text, at, text.length);
        if (rx_text_starts_with(rest, "...") || rx_text_starts_with(rest, "…") ||
            rx_text_starts_with(rest, "•")) {
            at = rx_text_skip(text, at + 3, ".");
        } else if (rx_text_starts_with(rest, "*")) {
            at++;
        } else {
            return at;
        }
    }
}

/* The two ends of a secret around a mask, as in "sk-ab****wxyz". */
static void mark_masked(bool *is_secret, const decoded *text, rx_text secret) {
    for (size_t at = 0; at < text->length; at++) {
        size_t end = mask_end(text_of(text), at);
        if (end == at) {
            continue;
        }
        size_t head = 0;
        size_t tail = 0;
        for (size_t n = 1; n <= LONGEST_WORD && n <= secret.length; n++) {
            head = n <= at && memcmp(text->data + at - n, secret.data, n) == 0 ? n : head;
            tail = end + n <= text->length &&
                           memcmp(text->data + end, secret.data + secret.length - n, n) == 0
                       ? n
                       : tail;
        }
        if (head + tail >= CUT_PIECE) {
            mark(is_secret, text, at - head, end + tail);
        }
        at = end;
    }
}

rx_text rx_hide_secrets(rx_arena *arena, const rx_secrets *secrets, rx_text text) {
    if (!secrets->spellings.count) {
        return rx_text_copy(arena, text);
    }
    rx_arena scratch = {0};
    bool *is_secret = RX_NEW_ARRAY(&scratch, bool, text.length + 1);
    decoded layer = start_decoding(&scratch, text);
    size_t depth = 0;
    do {
        mark_pieces(is_secret, &layer, &secrets->pieces);
        for (size_t i = 0; i < secrets->spellings.count; i++) {
            mark_short(is_secret, &layer, secrets->spellings.items[i]);
            mark_masked(is_secret, &layer, secrets->spellings.items[i]);
        }
    } while (depth++ < MOST_LAYERS && undo_layer(&layer));
    rx_text hidden = rx_mask(arena, text, is_secret, "[hidden]");
    rx_arena_free(&scratch);
    return hidden;
}

rx_text rx_mask(rx_arena *arena, rx_text text, const bool *is_marked, const char *label) {
    rx_buffer out = {0};
    bool was_marked = false;
    for (size_t at = 0; at < text.length;) {
        size_t start = at;
        rx_utf8_next(text, &at);
        bool hides = is_marked[start] || is_marked[at - 1];
        if (!hides || !was_marked) {
            rx_buffer_add(&out, hides ? rx_text_of(label) : rx_text_slice(text, start, at));
        }
        was_marked = hides;
    }
    return rx_buffer_finish(&out, arena);
}
