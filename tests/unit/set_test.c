/* Tries every set over a few code points, against arithmetic on bit masks. */
#include "base/memory.h"
#include "base/unicode/set.h"
#include "unit/unit.h"

enum { POINTS = 6, MASKS = 1 << POINTS };

static bool has_bit(unsigned mask, unsigned bit) {
    return (mask >> bit & 1) != 0;
}

static rx_set set_of_mask(unsigned mask) {
    uint32_t *bounds = RX_NEW_ARRAY(test_arena, uint32_t, POINTS + 1);
    size_t count = 0;
    for (uint32_t point = 0; point <= POINTS; point++) {
        if (has_bit(mask ^ mask << 1, point)) {
            bounds[count++] = point;
        }
    }
    return (rx_set){bounds, count};
}

static bool has_mask(rx_set set, unsigned mask) {
    return rx_set_equal(set, set_of_mask(mask));
}

RX_TEST(operations_on_two_sets_follow_their_truth_tables) {
    for (unsigned pair = 0; pair < MASKS * MASKS; pair++) {
        unsigned x = pair / MASKS;
        unsigned y = pair % MASKS;
        rx_set a = set_of_mask(x);
        rx_set b = set_of_mask(y);
        CHECK(rx_set_equal(a, b) == (x == y), "%X, %X", x, y);
        CHECK(rx_set_overlaps(a, b) == ((x & y) != 0), "%X, %X", x, y);
        CHECK(has_mask(rx_set_union(test_arena, a, b), x | y), "%X, %X", x, y);
        CHECK(has_mask(rx_set_intersection(test_arena, a, b), x & y), "%X, %X", x, y);
        CHECK(has_mask(rx_set_difference(test_arena, a, b), x & ~y), "%X, %X", x, y);
        CHECK(has_mask(rx_set_symmetric_difference(test_arena, a, b), x ^ y), "%X, %X", x, y);
    }
}

static void check_first_within(unsigned mask, uint32_t first, uint32_t last) {
    uint32_t expected = first;
    while (expected <= last && !has_bit(mask, expected)) {
        expected++;
    }
    uint32_t member = 0;
    bool found = rx_set_first_within(set_of_mask(mask), first, last, &member);
    CHECK(found ? member == expected && member <= last : expected > last, "%X from %u to %u", mask,
          first, last);
}

RX_TEST(queries_find_exactly_the_members) {
    for (unsigned mask = 0; mask < MASKS; mask++) {
        rx_set set = set_of_mask(mask);
        CHECK(rx_set_is_single(set) == (mask && !(mask & (mask - 1))), "%X", mask);
        for (uint32_t first = 0; first <= POINTS; first++) {
            CHECK(rx_set_contains(set, first) == has_bit(mask, first), "%u in %X", first, mask);
            for (uint32_t last = first; last <= POINTS; last++) {
                check_first_within(mask, first, last);
            }
        }
    }
}

RX_TEST(a_union_of_many_joins_neighbours) {
    const rx_set sets[] = {rx_set_of(test_arena, 5), rx_set_range(test_arena, 0, 1), (rx_set){0},
                           rx_set_of(test_arena, 2), rx_set_range(test_arena, 1, 2)};
    CU_ASSERT(rx_set_equal(rx_set_union_all(test_arena, sets, RX_COUNT(sets)),
                           (rx_set)RX_SET(0, 3, 5, 6)));
    CU_ASSERT_EQUAL(rx_set_union_all(test_arena, NULL, 0).count, 0);
}

RX_TEST(the_complement_reaches_the_last_code_point) {
    CU_ASSERT(rx_set_equal(rx_set_complement(test_arena, rx_set_surrogates),
                           (rx_set)RX_SET(0, 0xD800, 0xE000, 0x110000)));
    CU_ASSERT(rx_set_equal(rx_set_complement(test_arena, (rx_set){0}), rx_set_all));
    CU_ASSERT_EQUAL(rx_set_complement(test_arena, rx_set_all).count, 0);
}
