#include "extract/unknown_parts.h"

#include "document/code_value.h"

typedef struct {
    rx_reading *reading;
    rx_arena scratch;
    rx_text_map done; /* by offset, as aliases lead to a value many times */
    bool has_found;
} restoring;

static rx_span note_unknown(restoring *r, const rx_value *scalar) {
    rx_constraint place = {.file = r->reading->file};
    rx_span span = rx_constraint_locate(&place, scalar);
    if (!r->has_found) {
        r->has_found = true;
        r->reading->unknown_part = (rx_value_origin){.file = place.file, .span = span};
    }
    return span;
}

static const rx_value *restore(restoring *r, const rx_value *value);

static const rx_value *restore_collection(restoring *r, const rx_value *value) {
    rx_arena *arena = &r->reading->input->arena;
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    bool has_more = false;
    bool has_changed = false;
    RX_VECTOR(const rx_value *) children = {0};
    for (size_t i = 0; i < rx_value_count(value); i++) {
        const rx_value *child = rx_value_at(value, i);
        if (rx_text_is(rx_value_name_at(value, i), "$more") && rx_value_is_true(child)) {
            note_unknown(r, rx_value_key_at(value, i));
            has_more = has_changed = true;
            continue;
        }
        if (is_map) {
            RX_PUSH(&r->scratch, children, rx_value_key_at(value, i));
        }
        const rx_value *restored = restore(r, child);
        RX_PUSH(&r->scratch, children, restored);
        has_changed = has_changed || restored != child;
    }
    if (!has_changed) {
        return value;
    }
    const rx_value *copy = rx_code_collection(
        arena, rx_value_kind_of(value), rx_value_offset(value), children.items, children.count);
    return has_more ? rx_code_sharing_members(arena, copy) : copy;
}

static const rx_value *restore(restoring *r, const rx_value *value) {
    if (!rx_value_count(value)) {
        return value;
    }
    const rx_value *code = rx_value_get(value, "$expression");
    if (rx_value_count(value) == 1 && rx_value_is(code, RX_VALUE_STRING)) {
        return rx_made_scalar(&r->reading->input->arena, RX_VALUE_UNKNOWN, rx_value_text(code),
                              note_unknown(r, code).start);
    }
    size_t key[] = {rx_value_offset(value), rx_value_kind_of(value)};
    const rx_value *restored = rx_text_map_get(&r->done, RX_BYTES_OF(key));
    if (!restored) {
        restored = restore_collection(r, value);
        rx_text_map_put(&r->scratch, &r->done, RX_BYTES_OF(key), (void *)restored);
    }
    return restored;
}

const rx_value *rx_restore_unknown_parts(rx_reading *reading, const rx_value *value) {
    restoring r = {.reading = reading};
    const rx_value *restored = restore(&r, value);
    rx_arena_free(&r.scratch);
    return restored;
}
