#include <setjmp.h>
#include <stdlib.h>

#include "project/memory.h"
#include "unit/unit.h"

static jmp_buf after_failure;

static void jump_back(void) {
    longjmp(after_failure, 1);
}

static bool runs_out_of_memory(void (*allocate)(void)) {
    rx_on_out_of_memory(jump_back);
    if (setjmp(after_failure)) {
        rx_on_out_of_memory(NULL);
        return true;
    }
    allocate();
    rx_on_out_of_memory(NULL);
    return false;
}

/* Both products wrap around to 16 bytes. */
static void overflow_the_heap_size(void) {
    free(rx_realloc(NULL, SIZE_MAX / 16 + 2, 16));
}

static void overflow_the_arena_size(void) {
    rx_arena_alloc(test_arena, SIZE_MAX / 16 + 2, 16);
}

static void allocate_nothing(void) {
    free(rx_realloc(rx_calloc(0, 16), 0, 16));
}

RX_TEST(a_size_that_overflows_calls_the_handler) {
    CU_ASSERT(runs_out_of_memory(overflow_the_heap_size));
    CU_ASSERT(runs_out_of_memory(overflow_the_arena_size));
}

RX_TEST(room_for_no_items_is_not_a_failure) {
    CU_ASSERT_FALSE(runs_out_of_memory(allocate_nothing));
}
