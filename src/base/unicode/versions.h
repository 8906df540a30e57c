/* How the generated tables hold every version of Unicode at once: each entry is stored once, with
 * a mask of the versions in which it holds. */
#ifndef RX_BASE_UNICODE_VERSIONS_H
#define RX_BASE_UNICODE_VERSIONS_H

#include <stdint.h>

/* Versions are major numbers: 15 is Unicode 15.0. */
enum { RX_OLDEST_UNICODE = 14, RX_NEWEST_UNICODE = 17 };
enum { RX_UNICODE_VERSION_COUNT = RX_NEWEST_UNICODE - RX_OLDEST_UNICODE + 1 };

/* The bit of `version` in a mask; of the nearest version, if it has no tables. */
static inline uint32_t rx_unicode_version_bit(unsigned version) {
    if (version > RX_NEWEST_UNICODE) {
        version = RX_NEWEST_UNICODE;
    }
    return version < RX_OLDEST_UNICODE ? 1U : 1U << (version - RX_OLDEST_UNICODE);
}

#endif
