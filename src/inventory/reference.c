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

/* An index is an open hash table of member numbers, from 1: eight bytes a member. */
static uint32_t *slot_for(uint32_t *index, const rx_value *map, rx_text key) {
    size_t size = rx_value_count(map) * 2;
    size_t slot = rx_text_hash(key) % size;
    while (index[slot] &&
           !rx_text_equal(rx_value_text(rx_value_key_at(map, index[slot] - 1)), key)) {
        slot = (slot + 1) % size;
    }
    return &index[slot];
}

static uint32_t *index_of(rx_resolver *resolver, const rx_value *map) {
    size_t offset = rx_value_offset(map);
    rx_text place = {(const char *)&offset, sizeof offset};
    uint32_t *index = rx_text_map_get(&resolver->indexes, place);
    if (!index) {
        index = RX_NEW_ARRAY(resolver->arena, uint32_t, rx_value_count(map) * 2);
        for (uint32_t i = 0; i < rx_value_count(map); i++) {
            *slot_for(index, map, rx_value_text(rx_value_key_at(map, i))) = i + 1;
        }
        rx_text_map_put(resolver->arena, &resolver->indexes, place, index);
    }
    return index;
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

/* `name` has a NUL after it. */
static const rx_value *child_named(rx_resolver *resolver, const rx_value *parent, rx_text name) {
    if (rx_value_is(parent, RX_VALUE_LIST)) {
        return item_named(parent, name);
    }
    if (rx_value_count(parent) <= SMALL_MAP) {
        return rx_value_get(parent, name.data);
    }
    uint32_t member = *slot_for(index_of(resolver, parent), parent, name);
    return member ? rx_value_at(parent, member - 1) : NULL;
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
