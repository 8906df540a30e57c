/* Version numbers such as "0.2.14", "1.0.0rc1" or the build "b9222". NULL is older than any. */
#ifndef RX_DIALECT_VERSION_H
#define RX_DIALECT_VERSION_H

#include <stdbool.h>

bool rx_is_version(const char *text);
/* Negative, zero or positive, as strcmp; missing parts count as 0. */
int rx_version_compare(const char *a, const char *b);
/* Whether `a` is strictly nearer to `wanted` than `b` is. A part that `wanted` leaves out fits
 * anything. */
bool rx_version_is_nearer(const char *wanted, const char *a, const char *b);

/* Whether `text` starts with all the parts of `series`, as 1.7.6 does with 1.7 or 1.7.x. */
bool rx_version_is_in_series(const char *text, const char *series);
/* Whether it has just two parts, and so may stand for a series. */
bool rx_version_names_series(const char *text);

#endif
