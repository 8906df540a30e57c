#include "extract/constraint.h"

#include "base/buffer.h"

const char *rx_constraint_kind_name(rx_constraint_kind kind) {
    static const char *const names[] = {"regex",       "schema",  "choice",
                                        "json_object", "grammar", "structural_tag"};
    return names[kind];
}

static rx_span locate_in(const rx_value *value, rx_text document) {
    if (rx_value_is(value, RX_VALUE_MAP) || rx_value_is(value, RX_VALUE_LIST)) {
        uint32_t start = (uint32_t)rx_value_offset(value);
        return (rx_span){start, start + (start < document.length)};
    }
    return rx_value_locate(value, document, (rx_span){0, (uint32_t)rx_value_text(value).length});
}

rx_span rx_constraint_locate(const rx_constraint *constraint, const rx_value *value) {
    rx_text text = rx_source_file_text(constraint->file);
    const rx_value *string = constraint->enclosing;
    return string ? rx_value_locate(string, text, locate_in(value, rx_value_text(string)))
                  : locate_in(value, text);
}

rx_position rx_constraint_position(const rx_constraint *constraint) {
    return rx_source_file_position(constraint->file, constraint->span.start);
}

rx_text rx_constraint_id(rx_arena *arena, const rx_constraint *constraint) {
    const char *path = rx_source_file_name(constraint->file);
    rx_buffer id = {0};
    if (constraint->id.length) {
        rx_buffer_add(&id, constraint->id);
    } else if (constraint->in_code) {
        rx_position at = rx_constraint_position(constraint);
        rx_buffer_format(&id, "%s:%zu:%zu", path, at.line, at.column);
    } else {
        rx_buffer_format(&id, "%s#", path);
        rx_buffer_add(&id, constraint->pointer);
    }
    return rx_buffer_finish(&id, arena);
}
