/* Reads the plain fields of a profile, and words its errors. */
#include <string.h>

#include "base/suggest.h"
#include "dialect/loader.h"

bool rx_load_fail(rx_loader *loader, const rx_value *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *cause = rx_vformat(loader->arena, format, arguments);
    va_end(arguments);
    rx_input_error error = {rx_source_file_name(loader->file),
                            rx_source_file_position(loader->file, rx_value_offset(place)), cause};
    *loader->error = rx_input_error_text(loader->arena, &error);
    return false;
}

bool rx_load_expect_map(rx_loader *loader, const rx_value *value) {
    if (value && !rx_value_is(value, RX_VALUE_MAP)) {
        return rx_load_fail(loader, value, "expected a map");
    }
    for (size_t i = 1; value && i < rx_value_count(value); i++) {
        rx_text key = rx_value_text(rx_value_key_at(value, i));
        for (size_t j = 0; j < i; j++) {
            if (rx_text_equal(key, rx_value_text(rx_value_key_at(value, j)))) {
                return rx_load_fail(loader, rx_value_key_at(value, i), "'%.*s' is given twice",
                                    RX_TEXT_ARGS(key));
            }
        }
    }
    return true;
}

bool rx_load_expect_list(rx_loader *loader, const rx_value *value) {
    return rx_value_is(value, RX_VALUE_LIST) || rx_load_fail(loader, value, "expected a list");
}

bool rx_load_expect_scalar(rx_loader *loader, const rx_value *value) {
    rx_value_kind kind = rx_value_kind_of(value);
    return (kind != RX_VALUE_MAP && kind != RX_VALUE_LIST && kind != RX_VALUE_NULL) ||
           rx_load_fail(loader, value, "expected a single value");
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

bool rx_load_choice(rx_loader *loader, const rx_value *place, rx_text word, const char *choices,
                    uint32_t *index) {
    rx_text rest = rx_text_of(choices);
    for (*index = 0; rest.length > 0; ++*index) {
        if (rx_text_equal(word, rx_load_word(&rest))) {
            return true;
        }
    }
    return rx_load_fail(loader, place, "'%.*s' is not one of: %s", RX_TEXT_ARGS(word), choices);
}

bool rx_load_choices(rx_loader *loader, const rx_value *list, const char *choices, uint32_t *bits) {
    bool loaded = !list || rx_load_expect_list(loader, list);
    *bits = list ? 0 : *bits;
    for (size_t i = 0; loaded && list && i < rx_value_count(list); i++) {
        const rx_value *item = rx_value_at(list, i);
        uint32_t index = 0;
        loaded = rx_load_choice(loader, item, rx_value_text(item), choices, &index);
        *bits |= 1U << index;
    }
    return loaded;
}

bool rx_load_number(rx_loader *loader, const rx_value *place, rx_text word, uint32_t *number) {
    uint64_t value = 0;
    size_t i = 0;
    for (; i < word.length && word.data[i] >= '0' && word.data[i] <= '9' && value <= UINT32_MAX;
         i++) {
        value = value * 10 + (uint64_t)(word.data[i] - '0');
    }
    *number = (uint32_t)value;
    return (i > 0 && i == word.length && value <= UINT32_MAX) ||
           rx_load_fail(loader, place, "expected a whole number, not '%.*s'", RX_TEXT_ARGS(word));
}

static bool load_strings(rx_loader *loader, const rx_value *list, rx_strings *strings) {
    if (rx_value_kind_of(list) != RX_VALUE_LIST) {
        return rx_load_fail(loader, list, "expected a list");
    }
    *strings = (rx_strings){0};
    for (size_t i = 0; i < rx_value_count(list); i++) {
        const rx_value *item = rx_value_at(list, i);
        if (!rx_load_expect_scalar(loader, item)) {
            return false;
        }
        RX_PUSH(loader->arena, *strings, rx_text_copy(loader->arena, rx_value_text(item)).data);
    }
    return true;
}

static bool load_field(rx_loader *loader, const rx_field *field, const rx_value *value,
                       void *slot) {
    if (field->type == RX_FIELD_OTHER) {
        return true;
    }
    if (field->type == RX_FIELD_STRINGS) {
        return load_strings(loader, value, slot);
    }
    if (!rx_load_expect_scalar(loader, value)) {
        return false;
    }
    rx_text text = rx_value_text(value);
    if (field->type == RX_FIELD_STRING) {
        *(const char **)slot = rx_text_copy(loader->arena, text).data;
        return true;
    }
    if (field->type == RX_FIELD_NUMBER) {
        return rx_load_number(loader, value, text, slot);
    }
    uint32_t index = 0;
    if (!rx_load_choice(loader, value, text, field->choices ? field->choices : "false true",
                        &index)) {
        return false;
    }
    if (field->type == RX_FIELD_FLAG) {
        *(bool *)slot = index;
    } else {
        _Static_assert(sizeof(rx_assertion) == sizeof index, "enums are stored as numbers");
        memcpy(slot, &index, sizeof index);
    }
    return true;
}

static bool fail_on_key(rx_loader *loader, const rx_value *key, const rx_field *fields) {
    rx_suggestion suggestion = {.wanted = rx_value_text(key)};
    for (const rx_field *field = fields; field->key; field++) {
        rx_suggest(&suggestion, field->key);
    }
    return rx_load_fail(loader, key, "unknown key '%.*s'%s", RX_TEXT_ARGS(suggestion.wanted),
                        rx_suggestion_hint(loader->arena, &suggestion));
}

bool rx_load_fields(rx_loader *loader, const rx_value *map, const rx_field *fields, void *target) {
    if (!rx_load_expect_map(loader, map)) {
        return false;
    }
    for (size_t i = 0; i < rx_value_count(map); i++) {
        const rx_value *key = rx_value_key_at(map, i);
        const rx_field *field = fields;
        while (field->key && !rx_text_is(rx_value_text(key), field->key)) {
            field++;
        }
        if (!field->key) {
            return fail_on_key(loader, key, fields);
        }
        if (!load_field(loader, field, rx_value_at(map, i), (char *)target + field->offset)) {
            return false;
        }
    }
    return true;
}
