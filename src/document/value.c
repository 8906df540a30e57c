#include "document/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 400, EXACT_DIGITS = 9 };
_Static_assert((int)RX_VALUE_LANDMARKED > RX_VALUE_UNKNOWN, "it is no public kind");

const rx_value *rx_value_get(const rx_value *map, const char *key) {
    const rx_value *found = rx_value_key(map, key);
    /* A page holds whole members. */
    return found ? found + 1 : NULL;
}

bool rx_value_shares_members(const rx_value *map) {
    return map->style == RX_STYLE_SHARES_MEMBERS || rx_value_gains_members(map);
}

bool rx_value_gains_members(const rx_value *map) {
    return rx_value_is(map, RX_VALUE_MAP) && map->style == RX_STYLE_GAINS_MEMBERS;
}

bool rx_value_is_true(const rx_value *value) {
    return rx_value_is(value, RX_VALUE_BOOLEAN) && (value->text[0] == 't' || value->text[0] == 'T');
}

const char *rx_value_kind_name(rx_value_kind kind) {
    static const char *const names[] = {"null",   "a boolean", "a number",     "a string",
                                        "a list", "a map",     "an expression"};
    return names[kind];
}

/* Most keys differ in their first byte. */
static bool is_named(const rx_value *key, const char *name) {
    if (rx_value_is_collection(key) || !key->length) {
        return !*name;
    }
    return *key->text == *name && rx_text_is(rx_value_text(key), name);
}

const rx_value *rx_value_key(const rx_value *map, const char *key) {
    for (size_t i = rx_value_is(map, RX_VALUE_MAP) ? rx_value_count(map) : 0; i-- > 0;) {
        if (is_named(rx_value_key_at(map, i), key)) {
            return rx_value_key_at(map, i);
        }
    }
    return NULL;
}

unsigned rx_member_number(const rx_value *map, const rx_value *key) {
    size_t member = key ? rx_value_count(map) : 0;
    while (member && rx_value_key_at(map, member - 1) != key) {
        member--;
    }
    return (unsigned)member;
}

bool rx_value_number(const rx_value *value, double *number) {
    char digits[LONGEST_NUMBER + 1];
    if (!rx_value_is(value, RX_VALUE_NUMBER) || rx_value_text(value).length > LONGEST_NUMBER) {
        return false;
    }
    size_t at = 0;
    *number = rx_take_digits(rx_value_text(value), &at, 10, EXACT_DIGITS, UINT32_MAX);
    if (at && at == value->length) {
        return true;
    }
    memcpy(digits, value->text, value->length);
    digits[value->length] = '\0';
    char *end = NULL;
    *number = strtod(digits, &end);
    return !*end && isfinite(*number);
}

bool rx_is_whole_number(double number) {
    /* From here on a double has no fraction. */
    const double exact = 0x1p53;
    return number <= -exact || number >= exact || number == (double)(int64_t)number;
}

bool rx_value_uint32(const rx_value *value, uint32_t *count) {
    double number = 0;
    bool fits = rx_value_number(value, &number) && number >= 0 && number <= UINT32_MAX &&
                rx_is_whole_number(number);
    *count = fits ? (uint32_t)number : *count;
    return fits;
}
