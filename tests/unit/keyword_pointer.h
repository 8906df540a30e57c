#ifndef RX_TESTS_KEYWORD_POINTER_H
#define RX_TESTS_KEYWORD_POINTER_H

#include "schema/keyword_list.h"
#include "unit/unit.h"

static inline rx_text keyword_pointer(rx_keyword_result result) {
    rx_buffer pointer = {0};
    rx_add_keyword_pointer(&pointer, &result);
    return rx_buffer_finish(&pointer, test_arena);
}

#endif
