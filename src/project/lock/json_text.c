#include "project/lock/json_text.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/memory.h"
#include "document/document.h"
#include "document/json_writer.h"
#include "document/value_writer.h"
#include "project/lock/lock.h"

typedef struct {
    rx_text key;
    size_t index;
} member;

static int by_key(const void *first, const void *second) {
    const member *a = first;
    const member *b = second;
    int order = rx_lock_compare_texts(a->key, b->key);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static void write_value(rx_buffer *out, const rx_value *value, rx_json_layout layout, int depth);

static void break_line(rx_buffer *out, rx_json_layout layout, int depth) {
    if (layout != RX_LAYOUT_CANONICAL) {
        rx_buffer_format(out, "\n%*s", 2 * depth, "");
    }
}

static void write_collection(rx_buffer *out, const rx_value *value, rx_json_layout layout,
                             int depth) {
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    size_t count = rx_value_count(value);
    member *members = rx_calloc(count, sizeof *members);
    for (size_t i = 0; i < count; i++) {
        members[i] = (member){is_map ? rx_value_text(rx_value_key_at(value, i)) : (rx_text){0}, i};
    }
    if (is_map && layout == RX_LAYOUT_CANONICAL) {
        qsort(members, count, sizeof *members, by_key);
    }
    rx_buffer_add_byte(out, is_map ? '{' : '[');
    const char *separator = "";
    bool has_more = layout == RX_LAYOUT_INVENTORY && rx_value_gains_members(value);
    for (size_t i = 0; i < count && out->length <= RX_MAX_LOCKED_BYTES; i++) {
        if (is_map && layout == RX_LAYOUT_INVENTORY &&
            rx_value_is(rx_value_key_at(value, i), RX_VALUE_UNKNOWN)) {
            has_more = true;
            continue;
        }
        rx_buffer_add_string(out, separator);
        separator = layout == RX_LAYOUT_CANONICAL ? ", " : ",";
        break_line(out, layout, depth + 1);
        if (is_map) {
            rx_json_text(out, members[i].key);
            rx_buffer_add_string(out, ": ");
        }
        write_value(out, rx_value_at(value, members[i].index), layout, depth + 1);
    }
    if (has_more) {
        rx_buffer_add_string(out, separator);
        break_line(out, layout, depth + 1);
        rx_buffer_add_string(out, "\"$more\": true");
    }
    break_line(out, layout, depth);
    rx_buffer_add_byte(out, is_map ? '}' : ']');
    free(members);
}

static void write_value(rx_buffer *out, const rx_value *value, rx_json_layout layout, int depth) {
    if (rx_value_count(value) || (layout == RX_LAYOUT_INVENTORY && rx_value_gains_members(value))) {
        write_collection(out, value, layout, depth);
    } else if (!rx_json_value(out, value, SIZE_MAX)) {
        rx_buffer_add_string(out, "{\"$expression\": ");
        rx_json_text(out, rx_value_text(value));
        rx_buffer_add_byte(out, '}');
    }
}

rx_buffer rx_lock_json_buffer(const rx_value *value, rx_json_layout layout) {
    rx_buffer out = {0};
    write_value(&out, value, layout, 0);
    if (out.length > RX_MAX_LOCKED_BYTES) {
        rx_buffer_free(&out);
    }
    return out;
}

rx_text rx_lock_json(rx_arena *arena, const rx_value *value, rx_json_layout layout) {
    rx_buffer out = rx_lock_json_buffer(value, layout);
    return out.data ? rx_buffer_finish(&out, arena) : (rx_text){0};
}

rx_text rx_lock_canonical_json(rx_arena *arena, rx_text json) {
    rx_arena scratch = {0};
    const rx_value *value = rx_read_one_json(&scratch, json);
    rx_text canonical = value ? rx_lock_json(arena, value, RX_LAYOUT_CANONICAL) : (rx_text){0};
    rx_arena_free(&scratch);
    return canonical.data ? canonical : json;
}
