/* Reads JSON. The packaged parsers lose positions, or alter lone surrogates, which patterns use. */
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "document/builder.h"

typedef struct {
    rx_value_builder builder;
    rx_text text;
    size_t at;
    bool is_strict;
    rx_buffer decoded;
} parser_state;

/* NUL at the end of the text. */
static char peek(const parser_state *in, size_t ahead) {
    return rx_byte_at(in->text, in->at + ahead);
}

static bool take(parser_state *in, char byte) {
    bool found = peek(in, 0) == byte;
    in->at += found;
    return found;
}

static bool take_one_of(parser_state *in, const char *bytes) {
    bool found = rx_byte_is_among(peek(in, 0), bytes);
    in->at += found;
    return found;
}

static bool take_word(parser_state *in, const char *word) {
    bool found = rx_text_starts_with(rx_text_slice(in->text, in->at, in->text.length), word);
    in->at += found ? strlen(word) : 0;
    return found;
}

static bool fail_expecting(parser_state *in, const char *expected) {
    if (in->at == in->text.length) {
        return rx_builder_fail(&in->builder, in->at,
                               "invalid JSON: expected %s, but the text ends here", expected);
    }
    if (peek(in, 0) == '\'') {
        return rx_builder_fail(&in->builder, in->at,
                               "invalid JSON: strings take double quotes, not single ones");
    }
    size_t end = in->at;
    rx_utf8_next(in->text, &end);
    return rx_builder_fail(&in->builder, in->at, "invalid JSON: expected %s, found '%.*s'",
                           expected, RX_TEXT_ARGS(rx_text_slice(in->text, in->at, end)));
}

static bool skip_block_comment(parser_state *in) {
    size_t start = in->at;
    for (in->at += 2; in->at < in->text.length; in->at++) {
        if (take_word(in, "*/")) {
            return true;
        }
    }
    return rx_builder_fail(&in->builder, start, "invalid JSON: this comment is never closed");
}

static bool is_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static bool skip_space_and_comments(parser_state *in) {
    for (;;) {
        size_t at = in->at;
        while (at < in->text.length && is_space(in->text.data[at])) {
            at++;
        }
        in->at = at;
        if (peek(in, 0) != '/' || in->is_strict || !rx_byte_is_among(peek(in, 1), "/*")) {
            return true;
        }
        if (peek(in, 1) == '/') {
            while (peek(in, 0) && !take_one_of(in, "\r\n")) {
                in->at++;
            }
        } else if (!skip_block_comment(in)) {
            return false;
        }
    }
}

static inline bool skip_space(parser_state *in) {
    return (peek(in, 0) > ' ' && peek(in, 0) != '/') || skip_space_and_comments(in);
}

static bool read_escape(parser_state *in) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = peek(in, 1) ? strchr(letters, peek(in, 1)) : NULL;
    uint32_t code_point = letter ? (uint32_t)meanings[letter - letters] : 0;
    size_t length = letter ? 2 : rx_read_unicode_escape(in->text, in->at, &code_point);
    if (length) {
        rx_buffer_add_code_point(&in->decoded, code_point);
        in->at += length;
        return true;
    }
    if (peek(in, 1) == 'u') {
        return rx_builder_fail(&in->builder, in->at,
                               "invalid JSON: \\u takes four hexadecimal digits");
    }
    size_t end = in->at + 1;
    if (end < in->text.length) {
        rx_utf8_next(in->text, &end);
    }
    rx_text escape = rx_text_slice(in->text, in->at, end);
    return rx_builder_fail(&in->builder, in->at,
                           "invalid JSON: %.*s is not an escape; double the backslash: \\%.*s",
                           RX_TEXT_ARGS(escape), RX_TEXT_ARGS(escape));
}

static rx_text take_unescaped(parser_state *in) {
    size_t start = in->at;
    size_t at = start;
    const unsigned char *bytes = (const unsigned char *)in->text.data;
    while (at < in->text.length && bytes[at] >= ' ' && bytes[at] != '"' && bytes[at] != '\\') {
        at++;
    }
    in->at = at;
    return rx_text_slice(in->text, start, in->at);
}

static bool read_string(parser_state *in, rx_value *value) {
    size_t start = in->at++;
    rx_text text = take_unescaped(in);
    if (peek(in, 0) == '\\') {
        in->decoded.length = 0;
        rx_buffer_add(&in->decoded, text);
        while (peek(in, 0) == '\\') {
            if (!read_escape(in)) {
                return false;
            }
            rx_buffer_add(&in->decoded, take_unescaped(in));
        }
        text = rx_text_copy(in->builder.arena, rx_buffer_text(&in->decoded));
    }
    char last = peek(in, 0);
    if (last == '\0' || last == '\n' || last == '\r') {
        return rx_builder_fail(&in->builder, start,
                               "invalid JSON: this string is not closed on its line");
    }
    if (last != '"') {
        return rx_builder_fail(&in->builder, in->at,
                               "invalid JSON: a control character in a string; write it as \\u%04x",
                               (unsigned)last);
    }
    in->at++;
    *value = rx_scalar(RX_VALUE_STRING, RX_STYLE_DOUBLE_QUOTED, start, text);
    return true;
}

static bool read_digits(parser_state *in) {
    size_t start = in->at;
    while (peek(in, 0) >= '0' && peek(in, 0) <= '9') {
        in->at++;
    }
    return in->at > start || fail_expecting(in, "a digit");
}

static bool read_number(parser_state *in) {
    take(in, '-');
    if (peek(in, 0) == '0' && peek(in, 1) >= '0' && peek(in, 1) <= '9') {
        return rx_builder_fail(&in->builder, in->at, "invalid JSON: a number has a leading zero");
    }
    if (!read_digits(in) || (take(in, '.') && !read_digits(in))) {
        return false;
    }
    if (take_one_of(in, "eE")) {
        take_one_of(in, "+-");
        return read_digits(in);
    }
    return true;
}

static bool read_unquoted(parser_state *in, rx_value_kind *kind) {
    /* The last three are not JSON, but Python's json module writes them. */
    static const struct {
        const char *word;
        rx_value_kind kind;
    } words[] = {
        {"true", RX_VALUE_BOOLEAN}, {"false", RX_VALUE_BOOLEAN},   {"null", RX_VALUE_NULL},
        {"NaN", RX_VALUE_NUMBER},   {"Infinity", RX_VALUE_NUMBER}, {"-Infinity", RX_VALUE_NUMBER},
    };
    char first = peek(in, 0);
    for (size_t i = 0; i < RX_COUNT(words); i++) {
        if (first == words[i].word[0] && take_word(in, words[i].word)) {
            *kind = words[i].kind;
            return true;
        }
    }
    *kind = RX_VALUE_NUMBER;
    bool numeric = first == '-' || (first >= '0' && first <= '9');
    return numeric ? read_number(in) : fail_expecting(in, "a value");
}

static bool read_value(parser_state *in, size_t depth, rx_value *value);

static bool read_key(parser_state *in, rx_collection *map) {
    if (peek(in, 0) != '"') {
        return fail_expecting(in, "a key in double quotes or '}'");
    }
    rx_value key = {0};
    if (!read_string(in, &key) || !skip_space(in)) {
        return false;
    }
    rx_collection_add(&in->builder, map, key);
    return take(in, ':') ? skip_space(in) : fail_expecting(in, "':'");
}

static bool read_collection(parser_state *in, size_t depth, rx_value *value) {
    bool is_map = peek(in, 0) == '{';
    char closer = is_map ? '}' : ']';
    if (!rx_builder_check_depth(&in->builder, in->at, depth)) {
        return false;
    }
    rx_collection collection =
        rx_collection_open(&in->builder, is_map ? RX_VALUE_MAP : RX_VALUE_LIST, in->at++);
    for (bool follows_comma = false; skip_space(in);) {
        if (peek(in, 0) == closer && follows_comma && in->is_strict) {
            return rx_builder_fail(&in->builder, in->at, "invalid JSON: a comma before '%c'",
                                   closer);
        }
        if (peek(in, 0) == closer) {
            in->at++;
            *value = rx_collection_close(&in->builder, &collection);
            return true;
        }
        rx_value child = {0};
        if ((is_map && !read_key(in, &collection)) || !read_value(in, depth, &child) ||
            !skip_space(in)) {
            return false;
        }
        rx_collection_add(&in->builder, &collection, child);
        follows_comma = take(in, ',');
        if (!follows_comma && peek(in, 0) != closer) {
            return fail_expecting(in, is_map ? "',' or '}'" : "',' or ']'");
        }
    }
    return false;
}

/* `depth` collections are open around the value. */
static bool read_value(parser_state *in, size_t depth, rx_value *value) {
    char first = peek(in, 0);
    if (first == '{' || first == '[') {
        return read_collection(in, depth + 1, value);
    }
    if (first == '"') {
        return read_string(in, value);
    }
    size_t start = in->at;
    rx_value_kind kind = RX_VALUE_NULL;
    if (!read_unquoted(in, &kind)) {
        return false;
    }
    *value = rx_scalar(kind, RX_STYLE_PLAIN, start, rx_text_slice(in->text, start, in->at));
    return true;
}

rx_documents rx_read_json(rx_arena *arena, rx_text text) {
    return rx_read_json_from(arena, text, 0);
}

rx_documents rx_read_strict_json(rx_arena *arena, rx_text text) {
    parser_state in = {.builder = {.arena = arena}, .text = text, .is_strict = true};
    rx_value root = {0};
    if (skip_space(&in) && read_value(&in, 0, &root) && skip_space(&in) &&
        (in.at == text.length || fail_expecting(&in, "the end"))) {
        rx_builder_add_root(&in.builder, root);
    }
    rx_buffer_free(&in.decoded);
    return rx_builder_finish(&in.builder);
}

rx_documents rx_read_json_prefix(rx_arena *arena, rx_text text, size_t start, size_t *end) {
    parser_state in = {.builder = {.arena = arena}, .text = text, .at = start, .is_strict = true};
    rx_value root = {0};
    if (skip_space(&in) && read_value(&in, 0, &root)) {
        rx_builder_add_root(&in.builder, root);
    }
    *end = in.at;
    rx_buffer_free(&in.decoded);
    return rx_builder_finish(&in.builder);
}

rx_documents rx_read_json_from(rx_arena *arena, rx_text text, size_t start) {
    parser_state in = {.builder = {.arena = arena}, .text = text, .at = start};
    rx_value root = {0};
    while (skip_space(&in) && in.at < text.length && read_value(&in, 0, &root)) {
        rx_builder_add_root(&in.builder, root);
    }
    rx_buffer_free(&in.decoded);
    return rx_builder_finish(&in.builder);
}

const rx_value *rx_read_one_json(rx_arena *arena, rx_text bytes) {
    if (!bytes.length || memchr(bytes.data, '\0', bytes.length)) {
        return NULL;
    }
    rx_documents read = rx_read_json(arena, bytes);
    return !read.error && read.roots.count == 1 ? read.roots.items[0] : NULL;
}
