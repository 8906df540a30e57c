#include "document/number.h"

#include <string.h>

#include "base/buffer.h"

enum { INT64_DIGITS = 18, LARGEST_EXPONENT = 100000000 };

static void set_integer(uint64_t magnitude, int sign, rx_number *number) {
    number->sign = magnitude ? sign : 0;
    number->length = number->exponent = 0;
    for (; magnitude && magnitude % 10 == 0; magnitude /= 10) {
        number->exponent++;
    }
    for (uint64_t rest = magnitude; rest; rest /= 10) {
        number->length++;
    }
    for (int i = number->length; i-- > 0; magnitude /= 10) {
        number->digits[i] = (char)(magnitude % 10);
    }
}

void rx_number_of_count(size_t count, rx_number *number) {
    set_integer(count, 1, number);
}

static int take_sign(rx_text *text) {
    bool is_negative = rx_text_starts_with(*text, "-");
    *text = rx_text_slice(*text, is_negative || rx_text_starts_with(*text, "+"), text->length);
    return is_negative ? -1 : 1;
}

static bool read_integer(rx_text text, unsigned base, uint64_t *integer) {
    *integer = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned digit = (unsigned)rx_hex_digit((unsigned char)text.data[i]);
        if (digit >= base || *integer > (UINT64_MAX - digit) / base) {
            return false;
        }
        *integer = *integer * base + digit;
    }
    return text.length > 0;
}

/* Takes the digits and the point from the start of `text`. */
static bool take_digits(rx_text *text, rx_number *number) {
    bool has_point = false;
    bool has_digit = false;
    int zeros = 0; /* since the last digit that is kept */
    for (; text->length; text->data++, text->length--) {
        int digit = *text->data - '0';
        if (*text->data == '.' && !has_point) {
            has_point = true;
            continue;
        }
        if (digit < 0 || digit > 9 || (digit && number->length + zeros >= RX_MAX_NUMBER_DIGITS)) {
            break;
        }
        has_digit = true;
        number->exponent -= has_point;
        if (digit) {
            memset(number->digits + number->length, 0, (size_t)zeros);
            number->length += zeros;
            number->digits[number->length++] = (char)digit;
        }
        zeros = !digit && number->length ? zeros + 1 : 0;
    }
    number->exponent += zeros;
    return has_digit;
}

bool rx_number_of(const rx_value *value, rx_number *number) {
    set_integer(0, 0, number);
    if (!rx_value_is(value, RX_VALUE_NUMBER)) {
        return false;
    }
    rx_text text = rx_value_text(value);
    int sign = take_sign(&text);
    uint64_t integer = 0;
    /* YAML and source code have other bases. */
    if (text.length > 2 && text.data[0] == '0' && strchr("xXoO", text.data[1])) {
        bool fits = read_integer(rx_text_slice(text, 2, text.length),
                                 strchr("xX", text.data[1]) ? 16 : 8, &integer);
        set_integer(integer, sign, number);
        return fits;
    }
    if (!take_digits(&text, number)) {
        return false;
    }
    rx_text power = rx_text_slice(text, 1, text.length);
    int direction = take_sign(&power);
    if (text.length && (!strchr("eE", *text.data) || !read_integer(power, 10, &integer) ||
                        integer > LARGEST_EXPONENT)) {
        return false;
    }
    number->sign = number->length ? sign : 0;
    number->exponent = number->length ? number->exponent + direction * (int)integer : 0;
    return true;
}

int rx_number_compare(const rx_number *a, const rx_number *b) {
    if (a->sign != b->sign) {
        return a->sign < b->sign ? -1 : 1;
    }
    int order = (a->length + a->exponent) - (b->length + b->exponent);
    order = order ? order
                  : memcmp(a->digits, b->digits,
                           (size_t)(a->length < b->length ? a->length : b->length));
    order = order ? order : a->length - b->length;
    return a->sign * ((order > 0) - (order < 0));
}

bool rx_number_divides(const rx_number *step, const rx_number *number, bool *is_multiple) {
    int64_t divisor = 0;
    if (!rx_number_scaled(step, -step->exponent, &divisor) || divisor <= 0) {
        return false;
    }
    /* The divisor has fewer than 64 factors 2 or 5, so further zeros change nothing. */
    int zeros = number->exponent - step->exponent;
    uint64_t rest = 0;
    for (int i = 0; i < number->length + (zeros < 64 ? zeros : 64); i++) {
        rest = (rest * 10 + (uint64_t)(i < number->length ? number->digits[i] : 0)) %
               (uint64_t)divisor;
    }
    *is_multiple = !number->sign || (zeros >= 0 && rest == 0);
    return true;
}

/* The digit that counts 10^power. */
static int digit_at(const rx_number *number, int power) {
    int index = number->length + number->exponent - 1 - power;
    return index >= 0 && index < number->length ? number->digits[index] : 0;
}

/* Takes the zeros off both ends of the digits. */
static void trim(rx_number *number) {
    int first = 0;
    for (; number->length > 0 && !number->digits[number->length - 1]; number->length--) {
        number->exponent++;
    }
    while (first < number->length && !number->digits[first]) {
        first++;
    }
    if (number->length <= 0) {
        set_integer(0, 0, number);
        return;
    }
    number->length -= first;
    memmove(number->digits, number->digits + first, (size_t)number->length);
}

bool rx_number_add(rx_number *number, const rx_number *other) {
    if (!number->sign || !other->sign) {
        *number = number->sign ? *number : *other;
        return true;
    }
    rx_number opposite = *other;
    opposite.sign = number->sign;
    const rx_number *large =
        rx_number_compare(number, &opposite) * number->sign >= 0 ? number : other;
    const rx_number *small = large == number ? other : number;
    rx_number sum = {.sign = large->sign};
    sum.exponent = large->exponent < small->exponent ? large->exponent : small->exponent;
    sum.length = large->length + large->exponent + 1 - sum.exponent;
    if (sum.length > RX_MAX_NUMBER_DIGITS) {
        return false;
    }
    int carry = 0;
    for (int i = 0; i < sum.length; i++) {
        int digit = digit_at(large, sum.exponent + i) + carry +
                    large->sign * small->sign * digit_at(small, sum.exponent + i);
        carry = (digit > 9) - (digit < 0);
        sum.digits[sum.length - 1 - i] = (char)(digit - carry * 10);
    }
    trim(&sum);
    *number = sum;
    return true;
}

bool rx_number_truncate_to(rx_number *number, const rx_number *step) {
    int64_t divisor = 0;
    int top = number->length + number->exponent;
    if (!rx_number_scaled(step, -step->exponent, &divisor) || divisor <= 0 ||
        top - step->exponent > RX_MAX_NUMBER_DIGITS) {
        return false;
    }
    if (number->exponent < step->exponent) {
        number->length = top - step->exponent;
        number->exponent = step->exponent;
        trim(number);
    }
    uint64_t rest = 0;
    for (int power = top - 1; power >= step->exponent; power--) {
        rest = (rest * 10 + (uint64_t)digit_at(number, power)) % (uint64_t)divisor;
    }
    rx_number excess;
    set_integer(rest, -number->sign, &excess);
    excess.exponent += rest ? step->exponent : 0;
    return rx_number_add(number, &excess);
}

rx_text rx_number_text(rx_arena *arena, const rx_number *number) {
    bool is_plain =
        number->exponent < RX_MAX_NUMBER_DIGITS && number->exponent > -RX_MAX_NUMBER_DIGITS;
    int shift = is_plain ? 0 : number->exponent;
    int top = number->length + number->exponent - shift;
    int bottom = is_plain && number->exponent < 0 ? number->exponent : 0;
    rx_buffer out = {0};
    rx_buffer_add_string(&out, number->sign < 0 ? "-" : "");
    for (int power = top > 0 ? top - 1 : 0; power >= bottom; power--) {
        rx_buffer_add_string(&out, power == -1 ? "." : "");
        rx_buffer_add_byte(&out, (char)('0' + digit_at(number, power + shift)));
    }
    if (shift) {
        rx_buffer_format(&out, "e%d", shift);
    }
    return rx_buffer_finish(&out, arena);
}

bool rx_number_truncated(const rx_number *number, int64_t *whole, bool *has_fraction) {
    *has_fraction = number->sign && number->exponent < 0;
    *whole = 0;
    for (int i = 0; number->sign && i < number->length + number->exponent; i++) {
        if (__builtin_mul_overflow(*whole, 10, whole) ||
            __builtin_add_overflow(
                *whole, i < number->length ? number->sign * number->digits[i] : 0, whole)) {
            return false;
        }
    }
    return true;
}

bool rx_number_scaled(const rx_number *number, int places, int64_t *scaled) {
    int length = number->sign ? number->length + number->exponent + places : 0;
    *scaled = 0;
    for (int i = 0; i < length && i < INT64_DIGITS; i++) {
        *scaled = *scaled * 10 + (i < number->length ? number->sign * number->digits[i] : 0);
    }
    return length >= number->length && length <= INT64_DIGITS;
}

size_t rx_count_or(const rx_value *value, size_t fallback) {
    rx_number number;
    int64_t count = 0;
    if (!rx_number_of(value, &number) || number.sign < 0 || number.exponent < 0) {
        return fallback;
    }
    return rx_number_scaled(&number, 0, &count) && (uint64_t)count < SIZE_MAX ? (size_t)count
                                                                              : SIZE_MAX;
}
