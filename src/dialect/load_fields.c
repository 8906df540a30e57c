/* Reads the plain fields of a profile, and words its errors. */
#include <string.h>

#include "base/suggest.h"
#include "dialect/loader.h"

void rx_load_stop(rx_loader *loader, const char *error) {
    *loader->error = error;
    longjmp(loader->failed, 1);
}

void rx_load_fail(rx_loader *loader, const rx_value *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *cause = rx_vformat(loader->arena, format, arguments);
    va_end(arguments);
    rx_input_error error = {rx_source_file_name(loader->file),
                            rx_source_file_position(loader->file, rx_value_offset(place)), cause};
    rx_load_stop(loader, rx_input_error_text(loader->arena, &error));
}

size_t rx_load_member_count(rx_loader *loader, const rx_value *map) {
    if (map && !rx_value_is(map, RX_VALUE_MAP)) {
        rx_load_fail(loader, map, "expected a map");
    }
    size_t count = map ? rx_value_count(map) : 0;
    for (size_t i = 1; i < count; i++) {
        rx_text key = rx_value_name_at(map, i);
        for (size_t j = 0; j < i; j++) {
            if (rx_text_equal(key, rx_value_name_at(map, j))) {
                rx_load_fail(loader, rx_value_key_at(map, i), "'%.*s' is given twice",
                             RX_TEXT_ARGS(key));
            }
        }
    }
    return count;
}

size_t rx_load_item_count(rx_loader *loader, const rx_value *list) {
    if (!rx_value_is(list, RX_VALUE_LIST)) {
        rx_load_fail(loader, list, "expected a list");
    }
    return rx_value_count(list);
}

rx_text rx_load_text(rx_loader *loader, const rx_value *value) {
    rx_value_kind kind = rx_value_kind_of(value);
    if (kind == RX_VALUE_MAP || kind == RX_VALUE_LIST || kind == RX_VALUE_NULL) {
        rx_load_fail(loader, value, "expected a single value");
    }
    return rx_value_text(value);
}

const char *rx_load_key(rx_loader *loader, const rx_value *map, size_t index) {
    return rx_text_copy(loader->arena, rx_value_name_at(map, index)).data;
}

rx_text rx_load_word(rx_text *text) {
    size_t start = 0;
    while (start < text->length && (text->data[start] == ' ' || text->data[start] == '\n')) {
        start++;
    }
    size_t end = start;
    while (end < text->length && text->data[end] != ' ' && text->data[end] != '\n') {
        end++;
    }
    rx_text word = rx_text_slice(*text, start, end);
    *text = rx_text_slice(*text, end, text->length);
    return word;
}

uint32_t rx_load_choice(rx_loader *loader, const rx_value *place, rx_text word,
                        const char *choices) {
    rx_text rest = rx_text_of(choices);
    for (uint32_t index = 0; rest.length > 0; index++) {
        if (rx_text_equal(word, rx_load_word(&rest))) {
            return index;
        }
    }
    rx_load_fail(loader, place, "'%.*s' is not one of: %s", RX_TEXT_ARGS(word), choices);
}

uint32_t rx_load_choices(rx_loader *loader, const rx_value *list, const char *choices) {
    uint32_t bits = 0;
    for (size_t i = 0, count = rx_load_item_count(loader, list); i < count; i++) {
        const rx_value *item = rx_value_at(list, i);
        bits |= 1U << rx_load_choice(loader, item, rx_value_text(item), choices);
    }
    return bits;
}

uint32_t rx_load_number(rx_loader *loader, const rx_value *place, rx_text word) {
    size_t end = 0;
    uint32_t number = rx_take_digits(word, &end, 10, word.length, UINT32_MAX);
    if (end == 0 || end < word.length) {
        rx_load_fail(loader, place, "expected a whole number, not '%.*s'", RX_TEXT_ARGS(word));
    }
    return number;
}

static rx_strings load_strings(rx_loader *loader, const rx_value *list) {
    rx_strings strings = {0};
    for (size_t i = 0, count = rx_load_item_count(loader, list); i < count; i++) {
        rx_text text = rx_load_text(loader, rx_value_at(list, i));
        RX_PUSH(loader->arena, strings, rx_text_copy(loader->arena, text).data);
    }
    return strings;
}

static void load_field(rx_loader *loader, const rx_field *field, const rx_value *value,
                       void *slot) {
    if (field->type == RX_FIELD_STRINGS) {
        *(rx_strings *)slot = load_strings(loader, value);
    } else if (field->type == RX_FIELD_STRING) {
        *(const char **)slot = rx_text_copy(loader->arena, rx_load_text(loader, value)).data;
    } else if (field->type == RX_FIELD_NUMBER) {
        *(uint32_t *)slot = rx_load_number(loader, value, rx_load_text(loader, value));
    } else if (field->type == RX_FIELD_CHOICES) {
        *(uint32_t *)slot = rx_load_choices(loader, value, field->choices);
    } else if (field->type == RX_FIELD_FLAG) {
        *(bool *)slot = rx_load_choice(loader, value, rx_load_text(loader, value),
                                       field->choices ? field->choices : "false true");
    } else if (field->type == RX_FIELD_CHOICE) {
        uint32_t index = rx_load_choice(loader, value, rx_load_text(loader, value), field->choices);
        _Static_assert(sizeof(rx_assertion) == sizeof index, "enums are stored as numbers");
        memcpy(slot, &index, sizeof index);
    }
}

static const rx_field *field_for(rx_loader *loader, const rx_value *key, const rx_field *fields) {
    rx_suggestion suggestion = {.wanted = rx_value_text(key)};
    for (const rx_field *field = fields; field->key; field++) {
        if (rx_text_is(suggestion.wanted, field->key)) {
            return field;
        }
    }
    for (const rx_field *field = fields; field->key; field++) {
        rx_suggest(&suggestion, field->key);
    }
    rx_load_fail(loader, key, "unknown key '%.*s'%s", RX_TEXT_ARGS(suggestion.wanted),
                 rx_suggestion_hint(loader->arena, &suggestion));
}

void rx_load_fields(rx_loader *loader, const rx_value *map, const rx_field *fields, void *target) {
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        const rx_field *field = field_for(loader, rx_value_key_at(map, i), fields);
        load_field(loader, field, rx_value_at(map, i), (char *)target + field->offset);
    }
}
