#include "document/pointer.h"

/* A map with more members than this is searched through an index. */
enum { SMALL_MAP = 16 };

static inline rx_text name_at(const rx_value *collection, size_t index) {
    return rx_value_text(rx_value_is(collection, RX_VALUE_MAP) ? rx_value_key_at(collection, index)
                                                               : rx_value_at(collection, index));
}

/* An index is an open hash table of member numbers, from 1: eight bytes a member. */
static uint32_t *slot_for(uint32_t *index, const rx_value *collection, rx_text name) {
    size_t size = rx_value_count(collection) * 2;
    size_t slot = rx_text_hash(name) % size;
    while (index[slot] && !rx_text_equal(name_at(collection, index[slot] - 1), name)) {
        slot = (slot + 1) % size;
    }
    return &index[slot];
}

static uint32_t *index_of(rx_member_index *lookup, const rx_value *collection) {
    uintptr_t address = (uintptr_t)rx_value_at(collection, 0);
    rx_text key = RX_BYTES_OF(address);
    uint32_t *index = rx_text_map_get(&lookup->indexes, key);
    if (!index) {
        index = RX_NEW_ARRAY(lookup->arena, uint32_t, rx_value_count(collection) * 2);
        for (uint32_t i = 0; i < rx_value_count(collection); i++) {
            *slot_for(index, collection, name_at(collection, i)) = i + 1;
        }
        rx_text_map_put(lookup->arena, &lookup->indexes, key, index);
    }
    return index;
}

static const rx_value *find(rx_member_index *lookup, const rx_value *collection, rx_text name) {
    size_t member = rx_value_count(collection);
    if (member > SMALL_MAP) {
        member = *slot_for(index_of(lookup, collection), collection, name);
    }
    while (member && !rx_text_equal(name_at(collection, member - 1), name)) {
        member--;
    }
    return member ? rx_value_at(collection, member - 1) : NULL;
}

const rx_value *rx_member_named(rx_member_index *lookup, const rx_value *map, rx_text name) {
    return rx_value_is(map, RX_VALUE_MAP) ? find(lookup, map, name) : NULL;
}

const rx_value *rx_item_spelled(rx_member_index *lookup, const rx_value *list, rx_text text) {
    return rx_value_is(list, RX_VALUE_LIST) ? find(lookup, list, text) : NULL;
}

static const rx_value *item_named(const rx_value *list, rx_text digits) {
    size_t end = 0;
    size_t index = rx_take_digits(digits, &end, 10, digits.length, UINT32_MAX);
    bool is_number = end == digits.length && (end == 1 || (end > 1 && digits.data[0] != '0'));
    return is_number && index < rx_value_count(list) ? rx_value_at(list, index) : NULL;
}

void rx_take_pointer_name(rx_buffer *name, rx_text *pointer) {
    size_t i = 1;
    for (; i < pointer->length && pointer->data[i] != '/'; i++) {
        const char *at = pointer->data + i;
        bool is_escape = *at == '~' && i + 1 < pointer->length && (at[1] == '0' || at[1] == '1');
        rx_buffer_add_byte(name, (char)(is_escape && at[1] == '1' ? '/' : *at));
        i += is_escape;
    }
    *pointer = rx_text_slice(*pointer, i, pointer->length);
}

const rx_value *rx_take_pointer_step(rx_member_index *lookup, const rx_value *value,
                                     rx_text *pointer) {
    rx_buffer name = {0};
    rx_take_pointer_name(&name, pointer);
    value = rx_value_is(value, RX_VALUE_LIST)
                ? item_named(value, rx_buffer_text(&name))
                : rx_member_named(lookup, value, rx_buffer_text(&name));
    rx_buffer_free(&name);
    return value;
}

const rx_value *rx_value_at_pointer(rx_member_index *lookup, const rx_value *value,
                                    rx_text pointer) {
    while (value && pointer.length) {
        value = rx_take_pointer_step(lookup, value, &pointer);
    }
    return value;
}

void rx_add_pointer_step(rx_buffer *pointer, rx_text key) {
    rx_buffer_add_byte(pointer, '/');
    size_t start = 0;
    for (size_t i = 0; i < key.length; i++) {
        if (key.data[i] == '~' || key.data[i] == '/') {
            rx_buffer_add(pointer, rx_text_slice(key, start, i));
            rx_buffer_add_string(pointer, key.data[i] == '~' ? "~0" : "~1");
            start = i + 1;
        }
    }
    rx_buffer_add(pointer, rx_text_slice(key, start, key.length));
}

void rx_add_member_step(rx_buffer *pointer, const rx_value *collection, size_t index) {
    if (rx_value_is(collection, RX_VALUE_MAP)) {
        rx_add_pointer_step(pointer, rx_value_name_at(collection, index));
    } else {
        char step[sizeof "/18446744073709551615"];
        size_t start = sizeof step;
        do {
            step[--start] = (char)('0' + index % 10);
            index /= 10;
        } while (index);
        step[--start] = '/';
        rx_buffer_add(pointer, (rx_text){step + start, sizeof step - start});
    }
}
