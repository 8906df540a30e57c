#include "base/text_map.h"
#include "unit/unit.h"

static rx_text key_of(int number) {
    return rx_text_of(rx_format(test_arena, "%d", number));
}

RX_TEST(a_map_keeps_its_keys_as_it_grows) {
    enum { COUNT = 1000 };
    static int values[COUNT];
    rx_text_map map = {0};
    for (int i = 0; i < COUNT; i++) {
        CU_ASSERT_PTR_NULL(rx_text_map_get(&map, key_of(i)));
        CU_ASSERT(rx_text_map_put(test_arena, &map, key_of(i), &values[0]));
        CU_ASSERT(!rx_text_map_put(test_arena, &map, key_of(i), &values[i]));
    }
    for (int i = 0; i < COUNT; i++) {
        CU_ASSERT_PTR_EQUAL(rx_text_map_get(&map, key_of(i)), &values[i]);
    }
    CU_ASSERT_PTR_NULL(rx_text_map_get(&map, (rx_text){"1\0", 2}));
}
