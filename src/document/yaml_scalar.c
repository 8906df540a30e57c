#include "document/yaml_scalar.h"

#include <string.h>

#define DIGITS "0123456789"

static bool is_any_of(rx_text text, const char *const *words) {
    while (*words && !rx_text_is(text, *words)) {
        words++;
    }
    return *words != NULL;
}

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
    if (is_any_of(text, (const char *const[]){".inf", ".Inf", ".INF", NULL})) {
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

rx_value_kind rx_yaml_plain_kind(rx_text text) {
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    static const char *const booleans[] = {"true", "True", "TRUE", "false", "False", "FALSE", NULL};
    static const char *const not_numbers[] = {".nan", ".NaN", ".NAN", NULL};
    if (is_any_of(text, nulls)) {
        return RX_VALUE_NULL;
    }
    if (is_any_of(text, booleans)) {
        return RX_VALUE_BOOLEAN;
    }
    bool is_number = is_decimal(text) || is_any_of(text, not_numbers) ||
                     is_prefixed_integer(text, "0o", "01234567") ||
                     is_prefixed_integer(text, "0x", DIGITS "abcdefABCDEF");
    return is_number ? RX_VALUE_NUMBER : RX_VALUE_STRING;
}
