/* The text and type of YAML scalars. */
#include <string.h>

#include "base/buffer.h"
#include "document/spelling.h"
#include "document/yaml_parts.h"

static bool is_prefixed_integer(rx_text text, const char *prefix, const char *digits) {
    return text.length > strlen(prefix) && rx_text_starts_with(text, prefix) &&
           rx_text_skip(text, strlen(prefix), digits) == text.length;
}

static bool is_decimal(rx_text text) {
    size_t start = rx_byte_is_among(rx_byte_at(text, 0), "+-");
    size_t point = rx_text_skip(text, start, RX_DIGITS);
    size_t end = rx_byte_at(text, point) == '.' ? rx_text_skip(text, point + 1, RX_DIGITS) : point;
    bool has_digits = point > start || end > point + 1;
    if (has_digits && rx_byte_is_among(rx_byte_at(text, end), "eE")) {
        size_t power = end + 1 + rx_byte_is_among(rx_byte_at(text, end + 1), "+-");
        end = rx_text_skip(text, power, RX_DIGITS);
        has_digits = end > power;
    }
    return (has_digits && end == text.length) ||
           RX_TEXT_IS_ANY(rx_text_slice(text, start, text.length), ".inf", ".Inf", ".INF");
}

static rx_value_kind plain_kind(rx_text text) {
    if (RX_TEXT_IS_ANY(text, "", "~", "null", "Null", "NULL")) {
        return RX_VALUE_NULL;
    }
    if (RX_TEXT_IS_ANY(text, "true", "True", "TRUE", "false", "False", "FALSE")) {
        return RX_VALUE_BOOLEAN;
    }
    bool is_number = is_decimal(text) || RX_TEXT_IS_ANY(text, ".nan", ".NaN", ".NAN") ||
                     is_prefixed_integer(text, "0o", "01234567") ||
                     is_prefixed_integer(text, "0x", RX_DIGITS "abcdefABCDEF");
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
    return rx_text_skip_to(rx_text_slice(document, 0, token->content.start), start, "|>");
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
        rx_visit_spelling(&undecoded, rx_text_slice(document, 0, token->content.end), 0, add_piece,
                          &decoded);
        if (!rx_text_equal(text, rx_buffer_text(&decoded))) {
            text = rx_text_copy(arena, rx_buffer_text(&decoded));
        }
        rx_buffer_free(&decoded);
    }
    rx_value_kind kind = plain && !token->tagged_as_string ? plain_kind(text) : RX_VALUE_STRING;
    return rx_scalar(kind, token->style, offset, text);
}
