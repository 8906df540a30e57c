/* Tells whether any number is within the bounds of some schemas. */
#include "document/number.h"
#include "schema/inspection.h"

typedef struct {
    bool is_set, is_exclusive;
    rx_number at;
} bound;

/* `sign` is 1 for a lower bound, and -1 for an upper one. */
static void tighten(bound *b, const rx_value *value, bool is_exclusive, int sign) {
    rx_number at;
    if (rx_number_of(value, &at)) {
        int order = b->is_set ? rx_number_compare(&at, &b->at) * sign : 1;
        if (order > 0 || (order == 0 && is_exclusive)) {
            *b = (bound){true, is_exclusive, at};
        }
    }
}

static bound bound_of(rx_schemas schemas, rx_keyword inclusive, rx_keyword exclusive, int sign) {
    bound b = {0};
    for (size_t i = 0; i < schemas.count; i++) {
        const rx_value *other = rx_schema_get(schemas.items[i], exclusive);
        /* In draft 4 the exclusive keywords are flags. */
        tighten(&b, rx_schema_get(schemas.items[i], inclusive), other && rx_value_is_true(other),
                sign);
        tighten(&b, other, true, sign);
    }
    return b;
}

/* False also where the numbers are too long to tell. */
static bool has_no_multiple(const bound *low, const bound *high, const rx_number *step) {
    int places = 0;
    const rx_number *numbers[] = {&low->at, &high->at, step};
    int64_t scaled[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        places = -numbers[i]->exponent > places ? -numbers[i]->exponent : places;
    }
    for (size_t i = 0; i < 3; i++) {
        if (!rx_number_scaled(numbers[i], places, &scaled[i])) {
            return false;
        }
    }
    if (scaled[2] <= 0) {
        return false;
    }
    int64_t first = scaled[0] + low->is_exclusive;
    first += (scaled[2] - first % scaled[2]) % scaled[2];
    return first > scaled[1] - high->is_exclusive;
}

bool rx_range_is_empty(rx_schemas schemas, bool is_whole, bool heeds_multiples) {
    bound low = bound_of(schemas, RX_KW_MINIMUM, RX_KW_EXCLUSIVE_MINIMUM, 1);
    bound high = bound_of(schemas, RX_KW_MAXIMUM, RX_KW_EXCLUSIVE_MAXIMUM, -1);
    if (!low.is_set || !high.is_set) {
        return false;
    }
    int order = rx_number_compare(&low.at, &high.at);
    rx_number step;
    rx_number_of_count(1, &step);
    bool is_empty = order > 0 || (order == 0 && (low.is_exclusive || high.is_exclusive)) ||
                    (is_whole && has_no_multiple(&low, &high, &step));
    for (size_t i = 0; heeds_multiples && !is_empty && i < schemas.count; i++) {
        is_empty = rx_number_of(rx_schema_get(schemas.items[i], RX_KW_MULTIPLE_OF), &step) &&
                   has_no_multiple(&low, &high, &step);
    }
    return is_empty;
}

const char *rx_whole_bound_of(rx_arena *arena, rx_schemas schemas) {
    bound low = bound_of(schemas, RX_KW_MINIMUM, RX_KW_EXCLUSIVE_MINIMUM, 1);
    bound high = bound_of(schemas, RX_KW_MAXIMUM, RX_KW_EXCLUSIVE_MAXIMUM, -1);
    if (!low.is_set || !high.is_set || rx_number_compare(&low.at, &high.at) >= 0) {
        return NULL;
    }
    bool is_negative = low.at.sign < 0;
    bound near = is_negative ? high : low;
    bound far = is_negative ? low : high;
    int64_t whole = 0;
    if (!near.is_exclusive || (is_negative && near.at.sign > 0) ||
        !rx_number_scaled(&near.at, 0, &whole)) {
        return NULL;
    }
    rx_number next;
    size_t magnitude = (size_t)(whole < 0 ? -whole : whole);
    rx_number_of_count(magnitude + 1, &next);
    far.at.sign = 1;
    return rx_number_compare(&far.at, &next) < 0
               ? rx_format(arena, "%s%zu", is_negative ? "-" : "", magnitude)
               : NULL;
}
