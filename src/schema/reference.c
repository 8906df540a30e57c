#include "schema/reference.h"

#include <string.h>

#include "base/buffer.h"
#include "document/marks.h"
#include "schema/keywords.h"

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

rx_text rx_percent_decoded(rx_arena *arena, rx_text text) {
    if (length_before(text, '%') == text.length) {
        return text;
    }
    rx_buffer out = {0};
    for (size_t i = 0; i < text.length; i++) {
        bool is_escape = text.data[i] == '%' && i + 2 < text.length &&
                         rx_hex_digit((unsigned char)text.data[i + 1]) >= 0 &&
                         rx_hex_digit((unsigned char)text.data[i + 2]) >= 0;
        char byte = text.data[i];
        if (is_escape) {
            byte = (char)(rx_hex_digit((unsigned char)text.data[i + 1]) * 16 +
                          rx_hex_digit((unsigned char)text.data[i + 2]));
            i += 2;
        }
        rx_buffer_add_byte(&out, byte);
    }
    return rx_buffer_finish(&out, arena);
}

static void decode_segment(rx_buffer *name, rx_text segment) {
    for (size_t i = 0; i < segment.length; i++) {
        rx_text rest = rx_text_slice(segment, i, segment.length);
        char byte = rest.data[0];
        if (rx_text_starts_with(rest, "~0") || rx_text_starts_with(rest, "~1")) {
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
    rx_arena scratch = {0};
    pointer = rx_percent_decoded(&scratch, pointer);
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
    rx_arena_free(&scratch);
    return target;
}

static void add_name(rx_resolver *resolver, const rx_value *schema, const char *keyword,
                     const char *prefix) {
    const rx_value *name = rx_value_get(schema, keyword);
    if (!rx_value_is(name, RX_VALUE_STRING)) {
        return;
    }
    rx_text key =
        rx_text_of(rx_format(resolver->arena, "%s%.*s", prefix, RX_TEXT_ARGS(rx_value_text(name))));
    const rx_value **known = rx_text_map_get(&resolver->names, key);
    if (known) {
        *known = *known == schema ? schema : NULL;
    } else {
        known = RX_NEW(resolver->arena, const rx_value *);
        *known = schema;
        rx_text_map_put(resolver->arena, &resolver->names, key, (void *)known);
    }
}

/* `value` is a schema, or if `holds_several`, a list or a map of them. */
static void gather_names(rx_resolver *resolver, rx_marks *seen, const rx_value *value,
                         bool holds_several) {
    holds_several |= rx_value_is(value, RX_VALUE_LIST);
    if (!rx_value_count(value) || !rx_marks_set(seen, value, holds_several)) {
        return;
    }
    if (!holds_several) {
        add_name(resolver, value, "$anchor", "#");
        add_name(resolver, value, "$dynamicAnchor", "#");
        add_name(resolver, value, rx_value_get(value, "$id") ? "$id" : "id", "");
    }
    for (size_t i = 0; i < rx_value_count(value); i++) {
        switch (holds_several ? RX_KEYWORD_CHILD : rx_keyword_kind_of(name_at(value, i))) {
        case RX_KEYWORD_IN_PLACE:
        case RX_KEYWORD_CHILD:
        case RX_KEYWORD_PROPERTY_NAMES:
            gather_names(resolver, seen, rx_value_at(value, i), false);
            break;
        case RX_KEYWORD_DEFINITIONS:
        case RX_KEYWORD_DEPENDENCIES:
        case RX_KEYWORD_PROPERTIES:
        case RX_KEYWORD_PATTERN_PROPERTIES:
            gather_names(resolver, seen, rx_value_at(value, i), true);
            break;
        default:
            break;
        }
    }
}

const rx_value *rx_resolve_name(rx_resolver *resolver, rx_text reference) {
    rx_arena scratch = {0};
    if (!resolver->has_names) {
        gather_names(resolver, &(rx_marks){.arena = &scratch}, resolver->root, false);
        resolver->has_names = true;
    }
    size_t hash = length_before(reference, '#');
    if (rx_text_equal(rx_text_slice(reference, 0, hash), resolver->base)) {
        reference = rx_percent_decoded(&scratch, rx_text_slice(reference, hash, reference.length));
    }
    const rx_value **found = rx_text_map_get(&resolver->names, reference);
    rx_arena_free(&scratch);
    return found ? *found : NULL;
}
