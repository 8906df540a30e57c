#include <string.h>

#include "base/buffer.h"
#include "unit/unit.h"

RX_TEST(an_empty_buffer_is_an_empty_string) {
    rx_buffer buffer = {0};
    CU_ASSERT_STRING_EQUAL(rx_buffer_text(&buffer).data, "");
    rx_buffer_add(&buffer, (rx_text){0});
    CU_ASSERT_STRING_EQUAL(buffer.data, "");
    CHECK_TEXT(rx_buffer_finish(&buffer, test_arena), "");
}

RX_TEST(pieces_are_appended_in_order) {
    rx_buffer buffer = {0};
    rx_buffer_add_string(&buffer, "cost");
    rx_buffer_add_byte(&buffer, ':');
    rx_buffer_format(&buffer, " %03d%s", 7, "%d");
    rx_buffer_add_code_point(&buffer, 0x20AC);
    CU_ASSERT_STRING_EQUAL(buffer.data, "cost: 007%d\xE2\x82\xAC");
    rx_text finished = rx_buffer_finish(&buffer, test_arena);
    CU_ASSERT_STRING_EQUAL(finished.data, "cost: 007%d\xE2\x82\xAC");
    CU_ASSERT(!buffer.data && buffer.length == 0);
}

RX_TEST(a_nul_is_a_byte_like_any_other) {
    rx_buffer buffer = {0};
    rx_buffer_add(&buffer, (rx_text){"a\0b", 3});
    rx_buffer_add_code_point(&buffer, 0);
    CU_ASSERT(rx_text_equal(rx_buffer_finish(&buffer, test_arena), (rx_text){"a\0b\0", 4}));
}

RX_TEST(a_buffer_grows_to_any_length) {
    rx_buffer buffer = {0};
    for (size_t i = 0; i < 10000; i++) {
        rx_buffer_add_byte(&buffer, 'x');
    }
    rx_buffer_format(&buffer, "%20000s", "y");
    CU_ASSERT_EQUAL(strspn(buffer.data, "x"), 10000);
    CU_ASSERT_EQUAL(strlen(buffer.data), 30000);
    CU_ASSERT(rx_text_ends_with(rx_buffer_text(&buffer), " y"));
    rx_buffer_free(&buffer);
}
