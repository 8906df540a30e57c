/* The text and type of YAML scalars. */
#include <string.h>

#include "base/buffer.h"
#include "document/spelling.h"
#include "document/yaml_parts.h"

#define DIGITS "0123456789"

/* Drops up to `most` leading bytes that are among `bytes`, and counts them. */
static size_t drop(rx_text *text, const char *bytes, size_t most) {
    size_t count = 0;
    while (count < most && count < text->length && strchr(bytes, text->data[count])) {
        count++;
    }
    *text = rx_text_slice(*text, count, text->length);
    return count;
}

static bool is_prefixed_integer(rx_text text, const char *prefix, const char *digits) {
    if (!rx_text_starts_with(text, prefix)) {
        return false;
    }
    text = rx_text_slice(text, strlen(prefix), text.length);
    return drop(&text, digits, SIZE_MAX) && !text.length;
}

static bool is_decimal(rx_text text) {
    drop(&text, "+-", 1);
    if (RX_TEXT_IS_ANY(text, ".inf", ".Inf", ".INF")) {
        return true;
    }
    size_t digits = drop(&text, DIGITS, SIZE_MAX);
    if (drop(&text, ".", 1)) {
        digits += drop(&text, DIGITS, SIZE_MAX);
    }
    if (digits && drop(&text, "eE", 1)) {
        drop(&text, "+-", 1);
        digits = drop(&text, DIGITS, SIZE_MAX);
    }
    return digits && !text.length;
}

static rx_value_kind plain_kind(rx_text text) {
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    static const char *const booleans[] = {"true", "True", "TRUE", "false", "False", "FALSE", NULL};
    static const char *const not_numbers[] = {".nan", ".NaN", ".NAN", NULL};
    if (rx_text_is_among(text, nulls)) {
        return RX_VALUE_NULL;
    }
    if (rx_text_is_among(text, booleans)) {
        return RX_VALUE_BOOLEAN;
    }
    bool is_number = is_decimal(text) || rx_text_is_among(text, not_numbers) ||
                     is_prefixed_integer(text, "0o", "01234567") ||
                     is_prefixed_integer(text, "0x", DIGITS "abcdefABCDEF");
    return is_number ? RX_VALUE_NUMBER : RX_VALUE_STRING;
}

/* The | or > of a block: the first on the line above its content. */
static size_t find_header(rx_text document, const rx_yaml_token *token) {
    size_t start = token->content.start;
    while (start > token->previous_end && strchr("\r\n", document.data[start - 1])) {
        start--;
    }
    while (start > token->previous_end && !strchr("\r\n", document.data[start - 1])) {
        start--;
    }
    while (start < token->content.start && !strchr("|>", document.data[start])) {
        start++;
    }
    return start;
}

static bool add_piece(void *buffer, rx_span written, rx_text decoded) {
    (void)written;
    rx_buffer_add(buffer, decoded);
    return true;
}

/* Only escapes, quotes and folded lines make a text differ from how it is written. */
static bool needs_decoding(rx_text written, rx_scalar_style style) {
    for (size_t i = 0; i < written.length; i++) {
        char byte = written.data[i];
        if (byte == '\n' || byte == '\r' || byte == '\\' || byte == '\'') {
            return true;
        }
    }
    return style == RX_STYLE_BLOCK;
}

rx_value rx_yaml_scalar(rx_arena *arena, rx_text document, const rx_yaml_token *token) {
    bool plain = rx_is_plain(token->style);
    size_t offset = token->style == RX_STYLE_BLOCK ? find_header(document, token)
                                                   : token->content.start - !plain;
    rx_text text = rx_text_in(document, token->content);
    if (needs_decoding(text, token->style)) {
        rx_value undecoded = rx_scalar(RX_VALUE_STRING, token->style, offset, token->block_text);
        rx_buffer decoded = {0};
        rx_visit_spelling(&undecoded, rx_text_slice(document, 0, token->content.end), add_piece,
                          &decoded);
        if (!rx_text_equal(text, rx_buffer_text(&decoded))) {
            text = rx_text_copy(arena, rx_buffer_text(&decoded));
        }
        rx_buffer_free(&decoded);
    }
    rx_value_kind kind = plain && !token->tagged_as_string ? plain_kind(text) : RX_VALUE_STRING;
    return rx_scalar(kind, token->style, offset, text);
}
