#include <string.h>

#include "unit/unit.h"

static bool is_filled(const unsigned char *bytes, size_t count, unsigned char value) {
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] != value) {
            return false;
        }
    }
    return true;
}

RX_TEST(allocations_are_zeroed_aligned_and_apart) {
    enum { COUNT = 7 };
    static const size_t sizes[COUNT] = {1, 3, 8191, 0, 8193, 3000000, 5};
    unsigned char *rooms[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        rooms[i] = RX_NEW_ARRAY(test_arena, unsigned char, sizes[i]);
        CHECK((uintptr_t)rooms[i] % _Alignof(double) == 0, "size %zu", sizes[i]);
        CHECK(is_filled(rooms[i], sizes[i], 0), "size %zu", sizes[i]);
        memset(rooms[i], (int)i + 1, sizes[i]);
    }
    for (size_t i = 0; i < COUNT; i++) {
        CHECK(is_filled(rooms[i], sizes[i], i + 1), "size %zu", sizes[i]);
    }
}

RX_TEST(a_freed_arena_gives_zeroed_room_again) {
    memset(RX_NEW_ARRAY(test_arena, char, 100), 'x', 100);
    rx_arena_free(test_arena);
    CU_ASSERT(is_filled(RX_NEW_ARRAY(test_arena, unsigned char, 100), 100, 0));
}

RX_TEST(a_copy_is_independent_and_never_null) {
    int numbers[] = {4, 5, 6};
    const int *copy = rx_arena_copy(test_arena, numbers, 3, sizeof *numbers);
    numbers[2] = 0;
    CU_ASSERT(copy[0] == 4 && copy[2] == 6);
    CU_ASSERT_PTR_NOT_NULL(rx_arena_copy(test_arena, NULL, 0, sizeof *numbers));
}

RX_TEST(a_vector_keeps_its_items_as_it_grows) {
    RX_VECTOR(size_t) numbers = {0};
    for (size_t i = 0; i < 5000; i++) {
        RX_PUSH(test_arena, numbers, numbers.count ? numbers.items[numbers.count - 1] + 3 : 0);
    }
    CU_ASSERT_EQUAL(numbers.count, 5000);
    size_t kept = 0;
    for (size_t i = 0; i < numbers.count; i++) {
        kept += numbers.items[i] == 3 * i;
    }
    CU_ASSERT_EQUAL(kept, 5000);
}
