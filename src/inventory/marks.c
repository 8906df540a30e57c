#include "inventory/marks.h"

#include <limits.h>

enum { PAGE_BYTES = 512, PAGE_BITS = PAGE_BYTES * CHAR_BIT };

typedef struct {
    uint32_t page[2];
    size_t byte;
    unsigned char mask;
} bit_address;

static bit_address address_of(const rx_value *collection, unsigned flag) {
    size_t offset = rx_value_offset(collection);
    return (bit_address){.page = {(uint32_t)(offset / PAGE_BITS), flag},
                         .byte = offset % PAGE_BITS / CHAR_BIT,
                         .mask = (unsigned char)(1U << offset % CHAR_BIT)};
}

static rx_text page_key(const bit_address *address) {
    return (rx_text){(const char *)address->page, sizeof address->page};
}

bool rx_marks_set(rx_marks *marks, const rx_value *collection, unsigned flag) {
    bit_address address = address_of(collection, flag);
    unsigned char *page = rx_text_map_get(&marks->pages, page_key(&address));
    if (!page) {
        page = RX_NEW_ARRAY(marks->arena, unsigned char, PAGE_BYTES);
        rx_text_map_put(marks->arena, &marks->pages, page_key(&address), page);
    }
    bool is_new = !(page[address.byte] & address.mask);
    page[address.byte] |= address.mask;
    return is_new;
}

bool rx_marks_test(const rx_marks *marks, const rx_value *collection, unsigned flag) {
    bit_address address = address_of(collection, flag);
    const unsigned char *page = rx_text_map_get(&marks->pages, page_key(&address));
    return page && page[address.byte] & address.mask;
}
