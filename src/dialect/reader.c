#include "dialect/reader.h"

const rx_named_set *rx_reader_set(const rx_reader *reader, rx_text name) {
    char first = rx_byte_at(name, 0);
    for (size_t i = 0; i < reader->sets.count; i++) {
        if (reader->sets.items[i].name[0] == first &&
            rx_text_is(name, reader->sets.items[i].name)) {
            return &reader->sets.items[i];
        }
    }
    return NULL;
}

bool rx_strings_contain(const rx_strings *strings, rx_text wanted) {
    for (size_t i = 0; i < strings->count; i++) {
        if (rx_text_is(wanted, strings->items[i])) {
            return true;
        }
    }
    return false;
}
