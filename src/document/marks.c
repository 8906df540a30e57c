#include "document/marks.h"

/* The marks within one page of offsets are a short list, in chunks. */
enum { PAGE_BITS = 11, MARKS_PER_CHUNK = 13 };

typedef struct chunk {
    struct chunk *older;
    uint32_t count, marks[MARKS_PER_CHUNK];
} chunk;

static uint32_t mark_of(size_t offset, unsigned flag) {
    return (uint32_t)flag << PAGE_BITS | (uint32_t)(offset % (1U << PAGE_BITS));
}

static bool contains(const chunk *list, uint32_t mark) {
    for (; list; list = list->older) {
        for (uint32_t i = 0; i < list->count; i++) {
            if (list->marks[i] == mark) {
                return true;
            }
        }
    }
    return false;
}

bool rx_marks_set_at(rx_marks *marks, size_t offset, unsigned flag) {
    size_t page = offset >> PAGE_BITS;
    chunk *list = rx_text_map_get(&marks->pages, RX_BYTES_OF(page));
    if (contains(list, mark_of(offset, flag))) {
        return false;
    }
    if (!list || list->count == MARKS_PER_CHUNK) {
        list = rx_arena_copy(marks->arena, &(chunk){.older = list}, 1, sizeof *list);
        rx_text_map_put(marks->arena, &marks->pages, RX_BYTES_OF(page), list);
    }
    list->marks[list->count++] = mark_of(offset, flag);
    return true;
}

bool rx_marks_test_at(const rx_marks *marks, size_t offset, unsigned flag) {
    size_t page = offset >> PAGE_BITS;
    return contains(rx_text_map_get(&marks->pages, RX_BYTES_OF(page)), mark_of(offset, flag));
}

bool rx_marks_set(rx_marks *marks, const rx_value *value, unsigned flag) {
    return rx_marks_set_at(marks, rx_value_offset(value), flag);
}

bool rx_marks_test(const rx_marks *marks, const rx_value *value, unsigned flag) {
    return rx_marks_test_at(marks, rx_value_offset(value), flag);
}
