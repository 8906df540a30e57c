#include "base/unicode/set.h"

#include <string.h>

#include "base/utf8.h"

const rx_set rx_set_all = RX_SET(0, RX_LAST_CODE_POINT + 1);
const rx_set rx_set_scalars =
    RX_SET(0, RX_FIRST_HIGH_SURROGATE, RX_LAST_SURROGATE + 1, RX_LAST_CODE_POINT + 1);
const rx_set rx_set_ascii = RX_SET(0, RX_FIRST_NON_ASCII);
const rx_set rx_set_newline = RX_SET('\n', '\n' + 1);
const rx_set rx_set_astral = RX_SET(RX_FIRST_ASTRAL, RX_LAST_CODE_POINT + 1);
const rx_set rx_set_surrogates = RX_SET(RX_FIRST_HIGH_SURROGATE, RX_LAST_SURROGATE + 1);

/* Truth tables: bit (in a) + 2 * (in b) says whether a code point is kept. */
enum { ONLY_A = 1 << 1, ONLY_B = 1 << 2, BOTH = 1 << 3 };

static rx_set combine(rx_arena *arena, rx_set a, rx_set b, unsigned kept) {
    if (a.count == 0) {
        return kept & ONLY_B ? b : a;
    }
    if (b.count == 0) {
        return kept & ONLY_A ? a : b;
    }
    uint32_t *bounds = rx_arena_take(arena, (a.count + b.count) * sizeof *bounds);
    size_t count = 0;
    size_t i = 0;
    size_t j = 0;
    while (i < a.count && j < b.count) {
        uint32_t in_a = a.bounds[i];
        uint32_t in_b = b.bounds[j];
        uint32_t bound = in_a < in_b ? in_a : in_b;
        i += in_a == bound;
        j += in_b == bound;
        bounds[count] = bound;
        count += (kept >> (i % 2 + j % 2 * 2) & 1) != count % 2;
    }
    /* One set has ended, so what is left of the other is kept or dropped as a whole. */
    rx_set rest =
        i < a.count ? (rx_set){a.bounds + i, a.count - i} : (rx_set){b.bounds + j, b.count - j};
    if (kept & (i < a.count ? ONLY_A : ONLY_B)) {
        memcpy(bounds + count, rest.bounds, rest.count * sizeof *bounds);
        count += rest.count;
    }
    return (rx_set){bounds, count};
}

rx_set rx_set_range(rx_arena *arena, uint32_t first, uint32_t last) {
    const uint32_t bounds[] = {first, last + 1};
    return (rx_set){rx_arena_copy(arena, bounds, 2, sizeof *bounds), 2};
}

#define FOUR_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3
#define SIXTEEN_FROM(n) FOUR_FROM(n), FOUR_FROM((n) + 4), FOUR_FROM((n) + 8), FOUR_FROM((n) + 12)

rx_set rx_set_of(rx_arena *arena, uint32_t code_point) {
    static const uint32_t rising[] = {SIXTEEN_FROM(0),  SIXTEEN_FROM(16),  SIXTEEN_FROM(32),
                                      SIXTEEN_FROM(48), SIXTEEN_FROM(64),  SIXTEEN_FROM(80),
                                      SIXTEEN_FROM(96), SIXTEEN_FROM(112), 128};
    return code_point < RX_FIRST_NON_ASCII ? (rx_set){&rising[code_point], 2}
                                           : rx_set_range(arena, code_point, code_point);
}

rx_set rx_set_of_text(rx_arena *arena, rx_text text) {
    rx_set set = {0};
    for (size_t offset = 0; offset < text.length;) {
        set = rx_set_union(arena, set, rx_set_of(arena, rx_utf8_next(text, &offset)));
    }
    return set;
}

rx_set rx_set_union(rx_arena *arena, rx_set a, rx_set b) {
    return combine(arena, a, b, ONLY_A | ONLY_B | BOTH);
}

rx_set rx_set_union_all(rx_arena *arena, const rx_set *sets, size_t count) {
    if (count <= 1) {
        return count ? sets[0] : (rx_set){0};
    }
    size_t half = count / 2;
    rx_set low = rx_set_union_all(arena, sets, half);
    return rx_set_union(arena, low, rx_set_union_all(arena, sets + half, count - half));
}

rx_set rx_set_intersection(rx_arena *arena, rx_set a, rx_set b) {
    return combine(arena, a, b, BOTH);
}

rx_set rx_set_difference(rx_arena *arena, rx_set a, rx_set b) {
    return combine(arena, a, b, ONLY_A);
}

rx_set rx_set_symmetric_difference(rx_arena *arena, rx_set a, rx_set b) {
    return combine(arena, a, b, ONLY_A | ONLY_B);
}

rx_set rx_set_complement(rx_arena *arena, rx_set set) {
    return rx_set_difference(arena, rx_set_all, set);
}

size_t rx_set_rank(rx_set set, uint32_t code_point) {
    size_t low = 0;
    size_t high = set.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (set.bounds[middle] <= code_point) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool rx_set_contains(rx_set set, uint32_t code_point) {
    return rx_set_rank(set, code_point) % 2 == 1;
}

bool rx_set_equal(rx_set a, rx_set b) {
    return a.count == b.count && (a.count == 0 || a.bounds == b.bounds ||
                                  memcmp(a.bounds, b.bounds, a.count * sizeof *a.bounds) == 0);
}

bool rx_set_first_within(rx_set set, uint32_t first, uint32_t last, uint32_t *member) {
    size_t rank = rx_set_rank(set, first);
    if (rank == set.count) {
        return false;
    }
    *member = rank % 2 == 1 ? first : set.bounds[rank];
    return *member <= last;
}

bool rx_set_overlaps(rx_set a, rx_set b) {
    if (b.count > a.count) {
        return rx_set_overlaps(b, a);
    }
    if (b.count == 0 || a.bounds[a.count - 1] <= b.bounds[0] ||
        b.bounds[b.count - 1] <= a.bounds[0]) {
        return false;
    }
    uint32_t member = 0;
    for (size_t i = 0; i < b.count; i += 2) {
        if (rx_set_first_within(a, b.bounds[i], b.bounds[i + 1] - 1, &member)) {
            return true;
        }
    }
    return false;
}

bool rx_set_is_single(rx_set set) {
    return set.count == 2 && set.bounds[1] == set.bounds[0] + 1;
}

bool rx_set_includes(rx_set outer, rx_set inner) {
    for (size_t i = 0; i < inner.count; i += 2) {
        size_t rank = rx_set_rank(outer, inner.bounds[i]);
        if (rank % 2 == 0 || outer.bounds[rank] < inner.bounds[i + 1]) {
            return false;
        }
    }
    return true;
}

bool rx_text_find_member(rx_text text, rx_set set, uint32_t *member) {
    for (size_t offset = 0; offset < text.length;) {
        *member = rx_utf8_next(text, &offset);
        if (rx_set_contains(set, *member)) {
            return true;
        }
    }
    return false;
}
