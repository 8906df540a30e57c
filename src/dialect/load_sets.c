/* Reads the named sets of a reader, such as "Any but U+000A" or "Letter 0-9 _". */
#include "base/unicode/property.h"
#include "dialect/loader.h"

bool rx_load_code_point(rx_text *word, uint32_t *code_point) {
    if (word->length == 0) {
        return false;
    }
    bool is_number = word->length > 2 && rx_text_starts_with(*word, "U+");
    size_t end = is_number ? 2 : 0;
    *code_point = is_number ? rx_take_digits(*word, &end, 16, word->length, RX_LAST_CODE_POINT)
                            : rx_utf8_next(*word, &end);
    *word = rx_text_slice(*word, end, word->length);
    return true;
}

static bool read_range(rx_arena *arena, rx_text word, rx_set *set) {
    uint32_t first = 0;
    if (!rx_load_code_point(&word, &first)) {
        return false;
    }
    uint32_t last = first;
    if (rx_text_starts_with(word, "-")) {
        word = rx_text_slice(word, 1, word.length);
        if (!rx_load_code_point(&word, &last) || last < first) {
            return false;
        }
    }
    *set = rx_set_range(arena, first, last);
    return word.length == 0;
}

static bool read_property(rx_arena *arena, rx_text word, unsigned version, rx_set *set) {
    const rx_property *property = rx_property_find(RX_PROPERTY_CATEGORY, word, false, version);
    if (!property) {
        property = rx_property_find(RX_PROPERTY_BINARY, word, false, version);
    }
    if (property) {
        *set = rx_property_members(arena, property, version);
    }
    return property;
}

static void compute(rx_loader *loader, const rx_value *place, unsigned version,
                    rx_named_set *named) {
    rx_arena *arena = loader->arena;
    rx_text rest = named->definition;
    rx_set members = {0};
    bool subtracting = false;
    for (rx_text word = rx_load_word(&rest); word.length > 0; word = rx_load_word(&rest)) {
        rx_set part = {0};
        if (rx_text_is(word, "but")) {
            subtracting = true;
        } else if (!read_range(arena, word, &part) && !read_property(arena, word, version, &part)) {
            rx_load_fail(loader, place, "'%.*s' is not a character, a range or a Unicode property",
                         RX_TEXT_ARGS(word));
        }
        members = subtracting ? rx_set_difference(arena, members, part)
                              : rx_set_union(arena, members, part);
    }
    named->members = members;
}

static rx_named_set *find_or_add(rx_arena *arena, rx_reader *reader, rx_text name) {
    const rx_named_set *known = rx_reader_set(reader, name);
    if (known) {
        return &reader->sets.items[known - reader->sets.items];
    }
    RX_PUSH(arena, reader->sets, (rx_named_set){.name = rx_text_copy(arena, name).data});
    return &reader->sets.items[reader->sets.count - 1];
}

void rx_load_sets(rx_loader *loader, const rx_value *reader_map, rx_reader *reader, bool redo_all) {
    for (size_t i = 0; redo_all && i < reader->sets.count; i++) {
        compute(loader, reader_map, reader->unicode, &reader->sets.items[i]);
    }
    const rx_value *map = rx_value_get(reader_map, "sets");
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        rx_text name = rx_value_name_at(map, i);
        rx_named_set *named = find_or_add(loader->arena, reader, name);
        named->definition = rx_load_text(loader, rx_value_at(map, i));
        compute(loader, rx_value_at(map, i), reader->unicode, named);
    }
}
