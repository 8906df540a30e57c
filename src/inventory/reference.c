#include "inventory/reference.h"

#include <string.h>

#include "base/buffer.h"

/* A map with more members than this is searched through an index. */
enum { SMALL_MAP = 16 };

static size_t length_before(rx_text text, char separator) {
    const char *found = memchr(text.data, separator, text.length);
    return found ? (size_t)(found - text.data) : text.length;
}

rx_resolver rx_resolver_for(rx_arena *arena, const rx_value *root) {
    const rx_value *id = rx_value_get(root, "$id");
    id = id ? id : rx_value_get(root, "id");
    rx_text base = id ? rx_value_text(id) : rx_text_of("");
    base.length = length_before(base, '#');
    return (rx_resolver){.arena = arena, .root = root, .base = base};
}

static rx_text name_at(const rx_value *collection, size_t index) {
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

static uint32_t *index_of(rx_resolver *resolver, const rx_value *collection) {
    uintptr_t address = (uintptr_t)rx_value_at(collection, 0);
    rx_text key = RX_BYTES_OF(address);
    uint32_t *index = rx_text_map_get(&resolver->indexes, key);
    if (!index) {
        index = RX_NEW_ARRAY(resolver->arena, uint32_t, rx_value_count(collection) * 2);
        for (uint32_t i = 0; i < rx_value_count(collection); i++) {
            *slot_for(index, collection, name_at(collection, i)) = i + 1;
        }
        rx_text_map_put(resolver->arena, &resolver->indexes, key, index);
    }
    return index;
}

static const rx_value *find(rx_resolver *resolver, const rx_value *collection, rx_text name) {
    size_t member = rx_value_count(collection);
    if (member > SMALL_MAP) {
        member = *slot_for(index_of(resolver, collection), collection, name);
    }
    while (member && !rx_text_equal(name_at(collection, member - 1), name)) {
        member--;
    }
    return member ? rx_value_at(collection, member - 1) : NULL;
}

const rx_value *rx_member_named(rx_resolver *resolver, const rx_value *map, rx_text name) {
    return rx_value_is(map, RX_VALUE_MAP) ? find(resolver, map, name) : NULL;
}

const rx_value *rx_item_spelled(rx_resolver *resolver, const rx_value *list, rx_text text) {
    return rx_value_is(list, RX_VALUE_LIST) ? find(resolver, list, text) : NULL;
}

static const rx_value *item_named(const rx_value *list, rx_text digits) {
    size_t index = 0;
    for (size_t i = 0; i < digits.length; i++) {
        if (digits.data[i] < '0' || digits.data[i] > '9' || index > rx_value_count(list)) {
            return NULL;
        }
        index = index * 10 + (size_t)(digits.data[i] - '0');
    }
    return digits.length && index < rx_value_count(list) ? rx_value_at(list, index) : NULL;
}

static const rx_value *child_named(rx_resolver *resolver, const rx_value *parent, rx_text name) {
    return rx_value_is(parent, RX_VALUE_LIST) ? item_named(parent, name)
                                              : rx_member_named(resolver, parent, name);
}

/* Undoes the escapes of URIs and of JSON pointers. */
static void decode_segment(rx_buffer *name, rx_text segment) {
    for (size_t i = 0; i < segment.length; i++) {
        rx_text rest = rx_text_slice(segment, i, segment.length);
        char byte = rest.data[0];
        int high = byte == '%' && rest.length > 2 ? rx_hex_digit((unsigned char)rest.data[1]) : -1;
        int low = high >= 0 ? rx_hex_digit((unsigned char)rest.data[2]) : -1;
        if (low >= 0) {
            byte = (char)(high * 16 + low);
            i += 2;
        } else if (rx_text_starts_with(rest, "~0") || rx_text_starts_with(rest, "~1")) {
            byte = rest.data[1] == '0' ? '~' : '/';
            i++;
        }
        rx_buffer_add_byte(name, byte);
    }
}

const rx_value *rx_resolve(rx_resolver *resolver, rx_text reference) {
    rx_text document = rx_text_slice(reference, 0, length_before(reference, '#'));
    rx_text pointer = rx_text_slice(reference, document.length + 1, reference.length);
    if ((document.length && !rx_text_equal(document, resolver->base)) ||
        (pointer.length && pointer.data[0] != '/')) {
        return NULL;
    }
    const rx_value *target = resolver->root;
    while (target && pointer.length) {
        pointer = rx_text_slice(pointer, 1, pointer.length);
        size_t length = length_before(pointer, '/');
        rx_buffer name = {0};
        decode_segment(&name, rx_text_slice(pointer, 0, length));
        target = child_named(resolver, target, rx_buffer_text(&name));
        rx_buffer_free(&name);
        pointer = rx_text_slice(pointer, length, pointer.length);
    }
    return target;
}
