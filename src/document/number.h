/* The numbers of schemas and instances, as exact decimals. Nothing here depends on the locale. */
#ifndef RX_DOCUMENT_NUMBER_H
#define RX_DOCUMENT_NUMBER_H

#include "base/limits.h"
#include "document/value.h"

/* sign × digits × 10^exponent. No digit at either end is 0, so each number has one form. */
typedef struct {
    int sign, length, exponent;
    char digits[RX_MAX_NUMBER_DIGITS];
} rx_number;

/* False if `value`, which may be NULL, is no finite number, or has too many digits. */
bool rx_number_of(const rx_value *value, rx_number *number);
void rx_number_of_count(size_t count, rx_number *number);
/* -1, 0 or 1, as `a` is less than, equal to or greater than `b`. */
int rx_number_compare(const rx_number *a, const rx_number *b);
/* Sets `*is_multiple`. False if `step` is not positive, or has too many digits. */
bool rx_number_divides(const rx_number *step, const rx_number *number, bool *is_multiple);
/* The number times 10^places; false unless that is an integer of up to 18 digits. */
bool rx_number_scaled(const rx_number *number, int places, int64_t *scaled);
/* These two change `*number`, and are false if the digits do not suffice. */
bool rx_number_add(rx_number *number, const rx_number *other);
/* To the next multiple of the positive `step` towards zero. */
bool rx_number_truncate_to(rx_number *number, const rx_number *step);
/* As JSON, without an exponent unless that saves hundreds of zeros. */
rx_text rx_number_text(rx_arena *arena, const rx_number *number);
/* Its whole part. False if that does not fit. */
bool rx_number_truncated(const rx_number *number, int64_t *whole, bool *has_fraction);
/* `fallback` unless `value`, which may be NULL, is a whole number from 0; SIZE_MAX if it is huge.
 */
size_t rx_count_or(const rx_value *value, size_t fallback);

#endif
